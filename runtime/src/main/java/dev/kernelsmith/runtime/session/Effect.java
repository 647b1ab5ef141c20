package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.KernelFaultException;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a command means for faults. Whether a launch faults is known only at a later fence, so the effects are kept and
 * applied then, in the order of the calls.
 */
public sealed interface Effect {
    /** Applies this, given the faults that the next fence brought. */
    void apply(Map<Launch, Fault> faults, FaultInbox inbox);

    /** A launch with buffers. */
    final class QueuedLaunch implements Effect {
        private final Launch launch;
        private final Thread caller = Thread.currentThread();
        private final BufferState[] states;
        private final int inputs;
        private final List<BufferState> rewritten;

        /**
         * @param states this many inputs, and then the outputs
         * @param rewritten the outputs that it overwrites wholly
         */
        public QueuedLaunch(Launch launch, BufferState[] states, int inputs, List<BufferState> rewritten) {
            this.launch = launch;
            this.states = states;
            this.inputs = inputs;
            this.rewritten = rewritten;
        }

        List<BufferState> states() {
            return List.of(states);
        }

        /** The effect of another launch like this one, by the present thread. */
        QueuedLaunch of(Launch other) {
            return new QueuedLaunch(other, states, inputs, rewritten);
        }

        @Override
        public void apply(Map<Launch, Fault> faults, FaultInbox inbox) {
            apply(faults, inbox, caller);
        }

        private void apply(Map<Launch, Fault> faults, FaultInbox inbox, Thread launcher) {
            Fault fault = faults.get(launch);
            FaultReport cause = fault == null ? null : inbox.add(fault, launcher);
            for (int i = 0; i < inputs; i++) {
                // A fault on spoiled input may be only a consequence, so the earlier one is what a read tells.
                if (states[i].spoiledBy() != null) {
                    cause = states[i].spoiledBy();
                    break;
                }
            }
            for (int i = inputs; i < states.length; i++) {
                BufferState output = states[i];
                if (cause != null || output.spoiledBy() != null) {
                    output.written(rewritten.contains(output), cause);
                }
            }
        }
    }

    /**
     * A launch of joined commands.
     *
     * @param states the buffers that they use
     * @param ownFaults those of this launch, which no fence has
     */
    record JoinedLaunch(List<Effect> effects, List<BufferState> states, List<Fault> ownFaults, Thread caller)
            implements Effect {
        @Override
        public void apply(Map<Launch, Fault> others, FaultInbox inbox) {
            if (ownFaults.isEmpty() && !isAnySpoiled()) {
                return;
            }
            Map<Launch, Fault> faults = Fault.byLaunch(ownFaults);
            for (Effect effect : effects) {
                if (effect instanceof QueuedLaunch launch) {
                    launch.apply(faults, inbox, caller);
                } else {
                    effect.apply(faults, inbox);
                }
            }
        }

        private boolean isAnySpoiled() {
            for (BufferState state : states) {
                if (state.spoiledBy() != null) {
                    return true;
                }
            }
            return false;
        }
    }

    /** That of a command which only serves a launch. */
    enum Nothing implements Effect {
        INSTANCE;

        @Override
        public void apply(Map<Launch, Fault> faults, FaultInbox inbox) {}
    }

    /** The end of a command that somebody follows. */
    record Report(Tracer.Followed command) implements Effect {
        @Override
        public void apply(Map<Launch, Fault> faults, FaultInbox inbox) {
            command.report();
        }
    }

    /** A launch with arrays, whose fault belongs to the call that waits for it. */
    record AwaitedLaunch(Launch launch, Readback readback) implements Effect {
        @Override
        public void apply(Map<Launch, Fault> faults, FaultInbox inbox) {
            Fault fault = faults.get(launch);
            if (fault != null) {
                readback.fail(() -> new KernelFaultException(fault.message(), fault.cause()), () -> {});
            }
        }
    }

    /** New elements for all or part of a buffer, from another buffer or, with no source, from the host. */
    record Overwrite(@Nullable BufferState source, BufferState target, boolean whole) implements Effect {
        @Override
        public void apply(Map<Launch, Fault> faults, FaultInbox inbox) {
            target.written(whole, source == null ? null : source.spoiledBy());
        }
    }

    /**
     * A read of a buffer.
     *
     * @param namesBuffer whether a fault's message says that it has spoiled this buffer
     */
    record Read(BufferState state, Readback readback, boolean namesBuffer) implements Effect {
        @Override
        public void apply(Map<Launch, Fault> faults, FaultInbox inbox) {
            FaultReport cause = state.spoiledBy();
            if (cause != null) {
                readback.fail(
                        () -> namesBuffer ? cause.spoiled(state) : cause.toException(),
                        () -> inbox.markReported(cause));
            }
        }
    }

    /** A future of everything so far, which takes the faults that its caller has at this point. */
    record Finish(Thread caller, Readback readback) implements Effect {
        @Override
        public void apply(Map<Launch, Fault> faults, FaultInbox inbox) {
            FaultInbox.Unreported unreported = inbox.unreported(caller);
            if (!unreported.isEmpty()) {
                readback.fail(unreported::toException, () -> inbox.markReported(caller, unreported));
            }
        }
    }
}
