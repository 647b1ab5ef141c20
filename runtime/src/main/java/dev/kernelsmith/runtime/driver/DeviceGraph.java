package dev.kernelsmith.runtime.driver;

import java.util.List;

/** Commands that a driver has joined, so that it can be given them all at once, again and again. */
public interface DeviceGraph {
    /** The most commands in one. A longer graph is several, so that the limits on queued work still mean something. */
    int MAX_COMMANDS = 256;

    /**
     * Does what giving the commands in order does. It is not called while a trace is set, or after one of the commands'
     * buffers was released.
     *
     * @param faults gets their faults, in place of the next {@link Fence}, and is complete once that is passed
     */
    void launch(List<Fault> faults);

    /** Gives it up. Unfinished launches may still use it. */
    default void release() {}
}
