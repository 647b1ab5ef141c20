package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.driver.Fault;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One launch of a graph. WebGPU can submit a command buffer only once, so the plans are encoded anew, but by whichever thread
 * submits and not by the caller.
 */
final class PlanSequence implements Command {
    private final List<CommandPlan> plans;
    private final List<Fault> faults;
    private int next;
    private @Nullable Command started;

    PlanSequence(List<CommandPlan> plans, List<Fault> faults) {
        this.plans = plans;
        this.faults = faults;
    }

    @Override
    public boolean encode(Batch batch) {
        while (next < plans.size() && !batch.isFull()) {
            if (started == null) {
                started = plans.get(next).start(faults);
            }
            if (!started.encode(batch)) {
                return false;
            }
            started = null;
            next++;
        }
        return next == plans.size();
    }
}
