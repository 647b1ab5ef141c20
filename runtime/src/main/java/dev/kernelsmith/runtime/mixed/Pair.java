package dev.kernelsmith.runtime.mixed;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.Fence;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The main device and its guest, in one order. They run side by side, and one waits for the other only where that can be
 * seen: for elements that the other has, and before it prints after the other.
 */
final class Pair {
    private final Driver main;
    private final Driver guest;
    private final Mirrors mirrors = new Mirrors(this);
    /** What the guest was given for each launch that somebody still knows. */
    private final Map<Launch, Launch> onGuest = Collections.synchronizedMap(new WeakHashMap<>());

    // Since the last fence of both.
    private List<Fence> passed = new ArrayList<>();
    private IdentityHashMap<Launch, Launch> originals = new IdentityHashMap<>();

    private Driver lastToPrint;
    private @Nullable Trace trace;

    /** @param originals the launches that were asked for, by those which the guest was given */
    private record Joined(Fence main, Fence guest, List<Fence> earlier, IdentityHashMap<Launch, Launch> originals)
            implements Fence {
        @Override
        public boolean await(long nanos) throws InterruptedException {
            long start = System.nanoTime();
            return guest.await(nanos) && main.await(Math.max(0, nanos - (System.nanoTime() - start)));
        }

        @Override
        public List<Fault> faults() {
            return Stream.concat(earlier.stream(), Stream.of(main, guest))
                    .flatMap(fence -> fence.faults().stream())
                    .map(fault -> new Fault(
                            originals.getOrDefault(fault.launch(), fault.launch()), fault.message(), fault.cause()))
                    .toList();
        }
    }

    Pair(Driver main, Driver guest) {
        this.main = main;
        this.guest = guest;
        lastToPrint = main;
    }

    Driver main() {
        return main;
    }

    Driver guest() {
        return guest;
    }

    Mirrors mirrors() {
        return mirrors;
    }

    /** Whether a command copies or fills a buffer of which the guest has a copy. */
    boolean movesMirrored(DeviceCommand command) {
        return command instanceof DeviceCommand.Copy copy
                ? mirrors.has(copy.source()) || mirrors.has(copy.target())
                : command instanceof DeviceCommand.Fill fill && mirrors.has(fill.target());
    }

    /** Comes before a command that the main device has joined with others. */
    void readyMain(DeviceCommand command) {
        if (command instanceof DeviceCommand.Run run) {
            readyMain(run.launch());
        } else if (command instanceof DeviceCommand.Copy copy) {
            mirrors.useOnMain(copy.source(), false);
            mirrors.useOnMain(copy.target(), true);
        } else {
            mirrors.useOnMain(((DeviceCommand.Fill) command).target(), true);
        }
    }

    /** Comes before a launch on the main device. */
    void readyMain(Launch launch) {
        List<Parameter> parameters = launch.kernel().arguments();
        for (int i = 0; i < parameters.size(); i++) {
            if (parameters.get(i) instanceof Parameter.Array array && array.access() != Access.NONE) {
                mirrors.useOnMain(
                        ((DeviceBuffer) launch.argument(i)).whole(),
                        array.access().writes());
            }
        }
        Launch.Counts counts = launch.counts();
        if (counts != null) {
            mirrors.useOnMain(counts.buffer(), false);
        }
        orderPrints(launch, main);
    }

    /** Comes before the guest is given its form of a launch. */
    void readyGuest(Launch original, Launch given) {
        orderPrints(original, guest);
        originals.put(given, original);
        onGuest.put(original, given);
    }

    void cancelOnGuest(Launch original) {
        Launch given = onGuest.get(original);
        if (given != null) {
            guest.cancel(given);
        }
    }

    void trace(@Nullable Trace next) {
        trace = next;
        main.trace(next);
        guest.trace(next);
    }

    /** Gives commands that belong to no trace, although the command that leads to them may have one. */
    void untraced(Runnable commands) {
        Trace followed = trace;
        trace(null);
        try {
            commands.run();
        } finally {
            trace(followed);
        }
    }

    Fence fence() {
        Fence fence = new Joined(main.fence(), guest.fence(), passed, originals);
        passed = new ArrayList<>();
        originals = new IdentityHashMap<>();
        return fence;
    }

    /** Waits for all that one device has been given. This is part of a command, and so cannot be cut short. */
    void finish(Driver device) {
        Fence fence = device.fence();
        passed.add(fence);
        boolean interrupted = false;
        try {
            for (boolean ended = false; !ended; ) {
                try {
                    ended = fence.await(Long.MAX_VALUE);
                } catch (InterruptedException e) {
                    interrupted = true;
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private void orderPrints(Launch launch, Driver device) {
        if (!launch.kernel().printSites().isEmpty() && !device.equals(lastToPrint)) {
            finish(lastToPrint);
            lastToPrint = device;
        }
    }
}
