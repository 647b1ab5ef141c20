package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.cuda.api.CudaException;
import dev.kernelsmith.runtime.cuda.stream.CudaContext;
import dev.kernelsmith.runtime.cuda.stream.NodeChain;
import dev.kernelsmith.runtime.cuda.stream.Step;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.driver.DeviceGraph;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.Fault;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Joined commands as one of CUDA's graphs, whose launch is one call. If CUDA refuses the graph and goes on working, the nodes
 * are given one by one, so that each has the result or the fault that it would have by itself.
 */
final class CudaGraph implements DeviceGraph {
    private static final System.Logger LOG = System.getLogger("dev.kernelsmith");

    private final CudaKernels kernels;
    private final StreamQueue queue;
    private final List<GraphNode> nodes;
    private @Nullable GraphFaults reports;
    private @Nullable Runnable destroy;

    /** Null once CUDA has refused. After the constructor it is guarded by the queue's lock. */
    private NodeChain.@Nullable Executable executable;

    CudaGraph(Driver driver, CudaKernels kernels, List<GraphNode> nodes) {
        this.kernels = kernels;
        this.nodes = nodes;
        queue = kernels.queue();
        try {
            build(driver);
        } catch (GpuException e) {
            queue.checkWorking();
            warn(e);
        }
    }

    @Override
    public void launch(List<Fault> faults) {
        kernels.buffers().beginCommand();
        queue.add(new Run(faults));
    }

    @Override
    public void release() {
        if (destroy != null) {
            kernels.buffers().dispose(destroy);
        }
        if (reports != null) {
            reports.release();
        }
    }

    private void build(Driver driver) {
        List<GraphNode.Kernel> reporting = new ArrayList<>();
        for (GraphNode node : nodes) {
            if (node instanceof GraphNode.Kernel kernel && kernel.reports()) {
                reporting.add(kernel);
            }
        }
        if (!reporting.isEmpty()) {
            // A run starts only while the stream has room, and takes at least one operation for each node.
            reports = new GraphFaults(driver, kernels, reporting, StreamQueue.MAX_OPERATIONS / nodes.size() + 1);
        }
        CudaContext context = queue.context();
        long handle = queue.call(() -> {
            executable = NodeChain.build(context, this::addNodes);
            return executable.handle();
        });
        destroy = context.own(cuda -> cuda.cuGraphExecDestroy(handle));
    }

    private void addNodes(NodeChain chain) {
        int reported = 0;
        for (int place = 0; place < nodes.size(); place++) {
            if (nodes.get(place) instanceof GraphNode.Kernel kernel) {
                long record = reports != null && kernel.reports() ? reports.recordAddress(reported++) : 0;
                kernel.addTo(chain, record, GraphFaults.serial(place));
            } else {
                ((GraphNode.Move) nodes.get(place)).work().accept(chain);
            }
        }
        if (reports != null) {
            reports.addCollector(chain);
        }
    }

    private void warn(RuntimeException refusal) {
        LOG.log(
                System.Logger.Level.WARNING,
                "CUDA has refused a graph of " + nodes.size()
                        + " commands, so they are given one by one, which is slower. " + refusal.getMessage());
    }

    /** One launch of the graph. */
    private final class Run implements Step {
        private final List<Fault> faults;
        private int next;
        private @Nullable Step started;

        Run(List<Fault> faults) {
            this.faults = faults;
        }

        @Override
        public boolean issue() {
            return issueWhole() || issueOneByOne();
        }

        private boolean issueWhole() {
            if (executable == null) {
                return false;
            }
            try {
                queue.stream().launch(executable);
            } catch (CudaException e) {
                if (!e.isAboutTheCall()) {
                    throw e;
                }
                executable = null;
                warn(e);
                return false;
            }
            if (reports != null) {
                reports.expect(faults);
            }
            return true;
        }

        private boolean issueOneByOne() {
            for (; next < nodes.size(); next++) {
                if (started == null) {
                    started = nodes.get(next).alone(queue, faults);
                }
                if (!queue.hasRoom() || !started.issue()) {
                    return false;
                }
                started = null;
            }
            return true;
        }
    }
}
