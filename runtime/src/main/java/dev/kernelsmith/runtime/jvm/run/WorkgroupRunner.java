package dev.kernelsmith.runtime.jvm.run;

import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs whole workgroups on one thread: each lane in turn to the next stop, then the exchange, until all have ended. */
public final class WorkgroupRunner implements Cores.Worker {
    private final Execution execution;
    private final LoadedKernel loaded;
    private final Geometry geometry;
    private final Observer observer;
    private final InvocationState[] lanes;
    private final int[][] localIds = new int[3][];
    private final @Nullable Total total;

    public WorkgroupRunner(Execution execution, Observer observer) {
        this.execution = execution;
        this.observer = observer;
        loaded = execution.loaded();
        geometry = execution.geometry();
        total = loaded.kernel().reduction() == null ? null : new Total(execution);
        lanes = new InvocationState[geometry.lanes()];
        Arrays.setAll(lanes, lane -> new InvocationState(execution, observer, lane));
        Arrays.setAll(
                localIds,
                axis -> IntStream.range(0, lanes.length)
                        .map(lane -> geometry.localId(lane, axis))
                        .toArray());
    }

    /** Runs the whole grid under an observer, and stores the result of a kernel that returns one. */
    public void runAll() {
        run(0, geometry.workgroups());
        if (total != null) {
            execution.setResult(total.take());
        }
    }

    @Override
    public void run(long from, long to) {
        for (long workgroup = from; workgroup < to; workgroup++) {
            place(workgroup);
            @Nullable Object[] values = execution.newArguments();
            observer.beginWorkgroup(workgroup, Arrays.asList(values));
            @Nullable Object[] arguments = execution.asDeclared(values);
            do {
                if (observer == Observer.NONE) {
                    loaded.entry().runLanes(lanes, arguments, 0, lanes.length);
                } else {
                    runWatched(workgroup, arguments);
                }
            } while (exchange(workgroup));
        }
    }

    private void place(long workgroup) {
        int x = geometry.origin(workgroup, 0);
        int y = geometry.origin(workgroup, 1);
        int z = geometry.origin(workgroup, 2);
        for (int i = 0; i < lanes.length; i++) {
            InvocationState lane = lanes[i];
            lane.x = x + localIds[0][i];
            lane.y = y + localIds[1][i];
            lane.z = z + localIds[2][i];
            lane.pastAxes = past(lane.x, 0) | past(lane.y, 1) | past(lane.z, 2);
            lane.fed.clear();
        }
    }

    private int past(int id, int axis) {
        // An id past a grid of nearly 2^31 has wrapped around.
        return id < 0 || id >= geometry.extent(axis) ? 1 << axis : 0;
    }

    private void runWatched(long workgroup, @Nullable Object[] arguments) {
        for (int first = 0; first < lanes.length; first += Geometry.SUBGROUP_SIZE) {
            int running = 0;
            for (int lane = first; lane < Math.min(lanes.length, first + Geometry.SUBGROUP_SIZE); lane++) {
                if (loaded.kernel().cooperative() || lanes[lane].inGrid()) {
                    runNamed(workgroup, lane, arguments);
                    running++;
                }
            }
            observer.endSubgroupTurn(running);
        }
    }

    private void runNamed(long workgroup, int lane, @Nullable Object[] arguments) {
        try {
            loaded.entry().runLanes(lanes, arguments, lane, lane + 1);
            if (total != null) {
                total.add(lanes[lane].returned);
            }
        } catch (RuntimeException | AssertionError e) {
            throw KernelFault.in(loaded.kernel(), geometry.describe(workgroup, lane), e);
        }
    }

    /** Does what the lanes stopped for, and returns false if they have ended instead. */
    private boolean exchange(long workgroup) {
        InvocationState first = lanes[0];
        for (int lane = 1; lane < lanes.length; lane++) {
            if (lanes[lane].suspended != first.suspended || (first.suspended && lanes[lane].stop != first.stop)) {
                throw first.suspended ? parted(workgroup, 0, lane) : parted(workgroup, lane, 0);
            }
        }
        if (!first.suspended) {
            return false;
        }
        Site.Stop stop = stopOf(0);
        if (stop.collective().name().equals("broadcast")) {
            checkSources(stop);
        }
        watchOvershoot(stop);
        new Exchange(stop.collective()).run(lanes);
        if (!stop.collective().subgroup()) {
            observer.barrier();
        }
        return true;
    }

    /** What a group with no lane inside the grid computes reaches no result. */
    private void watchOvershoot(Site.Stop stop) {
        if (lanes[lanes.length - 1].inGrid()) {
            return;
        }
        int width = stop.collective().subgroup() ? Geometry.SUBGROUP_SIZE : lanes.length;
        for (int first = 0; first < lanes.length; first += width) {
            List<InvocationState> group = Arrays.asList(lanes).subList(first, Math.min(lanes.length, first + width));
            if (group.stream().anyMatch(InvocationState::inGrid)) {
                group.forEach(lane -> lane.bring(stop.number(), new Exchange(stop.collective()).valueOf(lane.operand)));
            }
        }
    }

    private void checkSources(Site.Stop stop) {
        for (InvocationState lane : lanes) {
            if (lane.source < 0 || lane.source >= lanes.length) {
                if (loaded.checksBounds()) {
                    throw fault(
                            stop,
                            "the index of Workgroup.broadcast is outside the workgroup: " + lane.source
                                    + " is not from 0 to " + (lanes.length - 1));
                }
                lane.source = 0;
            }
        }
    }

    private KernelFault parted(long workgroup, int waiting, int other) {
        Site.Stop stop = stopOf(waiting);
        String elsewhere = lanes[other].suspended
                ? "waits at " + stopOf(other).file() + ":" + stopOf(other).line()
                : "has returned";
        return fault(
                stop,
                "not every invocation reaches this " + stop.collective() + ". The one with "
                        + geometry.describe(workgroup, waiting) + " waits here, but the one with "
                        + geometry.describe(workgroup, other) + " " + elsewhere);
    }

    private Site.Stop stopOf(int lane) {
        return (Site.Stop) loaded.site(lanes[lane].stop);
    }

    private KernelFault fault(Site site, String problem) {
        return new KernelFault(FaultMessages.at(loaded.kernel(), site.file(), site.line(), problem));
    }
}
