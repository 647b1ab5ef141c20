package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.Fence;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The commands whose outcome is not yet known, in periods that each end at a fence. It has its own lock, so that a
 * thread that has waited for a fence can settle it while another thread gives commands.
 */
final class Ledger {
    private final FaultInbox inbox = new FaultInbox();
    private final ArrayDeque<Period> closed = new ArrayDeque<>();
    private List<Effect> effects = new ArrayList<>();
    private long bytes;
    private int unsettledCommands;
    private long unsettledBytes;

    private record Period(List<Effect> effects, long bytes, Fence fence) {}

    FaultInbox inbox() {
        return inbox;
    }

    /** Adds a command that holds this many bytes until it has run, and returns how many the open period has. */
    synchronized int add(Effect effect, long heldBytes) {
        effects.add(effect);
        bytes += heldBytes;
        unsettledCommands++;
        unsettledBytes += heldBytes;
        return effects.size();
    }

    synchronized boolean hasOpenPeriod() {
        return !effects.isEmpty();
    }

    synchronized void closePeriod(Fence fence) {
        closed.add(new Period(effects, bytes, fence));
        effects = new ArrayList<>();
        bytes = 0;
    }

    /** Whether there are unsettled commands, and they reach either bound. */
    synchronized boolean exceeds(int maxCommands, long maxBytes) {
        return unsettledCommands >= maxCommands || (unsettledCommands > 0 && unsettledBytes > maxBytes);
    }

    synchronized @Nullable Fence oldestFence() {
        return closed.isEmpty() ? null : closed.getFirst().fence();
    }

    synchronized @Nullable Fence newestFence() {
        return closed.isEmpty() ? null : closed.getLast().fence();
    }

    /** Applies the effects up to a fence that has been passed, unless another thread has done so. */
    synchronized void settle(Fence passed) {
        int periods = 0;
        int index = 0;
        for (Period period : closed) {
            index++;
            if (period.fence() == passed) {
                periods = index;
                break;
            }
        }
        for (; periods > 0; periods--) {
            apply(closed.removeFirst());
        }
    }

    private void apply(Period period) {
        Map<Launch, Fault> faults = Fault.byLaunch(period.fence().faults());
        for (Effect effect : period.effects()) {
            effect.apply(faults, inbox);
        }
        unsettledCommands -= period.effects().size();
        unsettledBytes -= period.bytes();
    }
}
