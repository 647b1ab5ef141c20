package dev.kernelsmith.runtime.cuda.stream;

import dev.kernelsmith.runtime.cuda.api.Cuda;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;

/**
 * Builds one of CUDA's graphs, in which each node follows the one before. Capturing a stream would take fewer functions, but
 * until it ended, no other library could synchronise the context that it shares with us.
 */
public final class NodeChain implements MemoryMoves {
    private final CudaContext context;
    private final long graph;
    private long last;
    private int nodes;

    /** A graph that can be launched. */
    public record Executable(long handle, int nodes) {}

    private NodeChain(CudaContext context) {
        this.context = context;
        graph = context.get(Cuda::cuGraphCreate);
    }

    /** The caller destroys the result. */
    public static Executable build(CudaContext context, Consumer<NodeChain> adder) {
        NodeChain chain = new NodeChain(context);
        try {
            adder.accept(chain);
            return new Executable(context.get(cuda -> cuda.cuGraphInstantiate(chain.graph)), chain.nodes);
        } finally {
            context.release(cuda -> cuda.cuGraphDestroy(chain.graph));
        }
    }

    @Override
    public void copy(long target, long source, long bytes) {
        add(cuda -> cuda.cuGraphAddMemcpyNode(graph, last, target, source, bytes, context.handle()));
    }

    @Override
    public void set(long target, int valueBytes, int value, long count) {
        int bits = value & (-1 >>> (Integer.SIZE - valueBytes * Byte.SIZE));
        add(cuda -> cuda.cuGraphAddMemsetNode(graph, last, target, bits, valueBytes, count, context.handle()));
    }

    public void launch(long function, int x, int y, int z, int threads, int sharedBytes, byte[] parameter) {
        add(cuda -> cuda.cuGraphAddKernelNode(graph, last, function, x, y, z, threads, sharedBytes, parameter));
    }

    private void add(ToLongFunction<Cuda> node) {
        last = context.get(node);
        nodes++;
    }
}
