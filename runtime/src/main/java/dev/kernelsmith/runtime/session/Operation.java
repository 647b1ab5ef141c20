package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one call queues, and what that means for faults. It is given at once, or a capture keeps it.
 *
 * @param command null for a call over no elements
 * @param traced whether a profiler sees it
 */
public record Operation(@Nullable DeviceCommand command, Effect effect, boolean traced) {
    public Operation(@Nullable DeviceCommand command, Effect effect) {
        this(command, effect, true);
    }

    /** The session has been entered. */
    void giveTo(Session session) {
        if (command != null && traced) {
            session.tracer().run(command);
        } else if (command != null) {
            command.giveTo(session.driver());
        }
        session.record(effect, heldBytes());
    }

    /** The same once more, for the present thread. */
    Operation again() {
        if (command instanceof DeviceCommand.Run run && effect instanceof Effect.QueuedLaunch queued) {
            Launch launch = run.launch().again();
            return new Operation(new DeviceCommand.Run(run.kernel(), launch), queued.of(launch));
        }
        return this;
    }

    /** The bytes that the queue holds until it has run. */
    long heldBytes() {
        return command instanceof DeviceCommand.Write write ? write.bytes() : 0;
    }

    /** The buffers that it can spoil, heal, or be spoiled by. */
    List<BufferState> states() {
        if (effect instanceof Effect.Overwrite overwrite) {
            BufferState source = overwrite.source();
            return source == null ? List.of(overwrite.target()) : List.of(source, overwrite.target());
        }
        return effect instanceof Effect.Nothing ? List.of() : ((Effect.QueuedLaunch) effect).states();
    }
}
