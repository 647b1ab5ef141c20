package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.Download;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.driver.Fence;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.jvm.queue.CommandTimer;
import dev.kernelsmith.runtime.jvm.queue.Heap;
import dev.kernelsmith.runtime.jvm.queue.HeapBuffer;
import dev.kernelsmith.runtime.jvm.queue.WorkQueue;
import dev.kernelsmith.runtime.jvm.run.Cores;
import dev.kernelsmith.runtime.jvm.run.Execution;
import dev.kernelsmith.runtime.jvm.run.Geometry;
import dev.kernelsmith.runtime.jvm.run.KernelFault;
import dev.kernelsmith.runtime.jvm.run.Observer;
import dev.kernelsmith.runtime.jvm.run.RowRunner;
import dev.kernelsmith.runtime.jvm.run.WorkgroupRunner;
import dev.kernelsmith.runtime.jvm.site.Observed;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The device that runs kernels on the processor's cores. As on a GPU, its launches are queued. */
public final class JvmDriver implements Driver {
    private static final int MAX_WORKGROUP_MEMORY_BYTES = 64 * 1024;
    private static final int MAX_WORKGROUP_INVOCATIONS = 1024;

    /** Readies a kernel. What it returns runs a launch to its end, and reports a fault by throwing it. */
    public interface Preparer extends BiFunction<KernelDescriptor, Cores, Consumer<Launch>> {}

    private record Passing(WorkQueue queue, long number, List<Fault> faults) implements Fence {
        @Override
        public boolean await(long nanos) throws InterruptedException {
            return queue.await(number, nanos);
        }
    }

    private final DeviceInfo info;
    private final Preparer preparer;
    private final Cores cores = new Cores();
    private final WorkQueue queue = new WorkQueue();
    private final CommandTimer timer = new CommandTimer();
    private final Set<HeapBuffer> allocated = new HashSet<>();
    /** For the launches since the last fence, which add to it as they run. */
    private List<Fault> faults = new ArrayList<>();

    private long lastRelease;

    private JvmDriver(DeviceInfo info, Preparer preparer) {
        this.info = info;
        this.preparer = preparer;
    }

    public static Driver open(DriverOptions options) {
        int cores = Runtime.getRuntime().availableProcessors();
        return open("JVM on " + cores + (cores == 1 ? " core" : " cores"), options, JvmDriver::onAllCores);
    }

    /** Opens a device with this one's buffers, queue and limits. */
    public static Driver open(String name, DriverOptions options, Preparer preparer) {
        Set<String> features = new HashSet<>(DeviceInfo.ALL_FEATURES);
        features.removeAll(options.hiddenFeatures());
        DeviceInfo info = new DeviceInfo(
                name,
                "JVM",
                features,
                Set.of(),
                Runtime.getRuntime().maxMemory(),
                Integer.MAX_VALUE,
                MAX_WORKGROUP_MEMORY_BYTES,
                MAX_WORKGROUP_INVOCATIONS,
                MAX_WORKGROUP_INVOCATIONS,
                MAX_WORKGROUP_INVOCATIONS,
                MAX_WORKGROUP_INVOCATIONS);
        return new JvmDriver(info, preparer);
    }

    private static Consumer<Launch> onAllCores(KernelDescriptor kernel, Cores cores) {
        KernelLoader loader = new KernelLoader(kernel, Observed.NOTHING, cores);
        return launch -> Execution.run(loader.loadedFor(launch), launch, execution -> {
            Geometry geometry = execution.geometry();
            if (kernel.cooperative()) {
                cores.share(geometry.workgroups(), () -> new WorkgroupRunner(execution, Observer.NONE));
            } else if (kernel.reduction() != null) {
                RowRunner.reduce(execution);
            } else {
                cores.share(geometry.invocations(), () -> new RowRunner(execution));
            }
        });
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public boolean usesJavaHeap() {
        return true;
    }

    @Override
    public HeapBuffer allocate(Class<?> arrayType, int length) {
        boolean releasing = !queue.hasCompleted(lastRelease);
        try {
            HeapBuffer buffer = new HeapBuffer(Heap.newArray(arrayType, length));
            allocated.add(buffer);
            return buffer;
        } catch (GpuException e) {
            if (!releasing) {
                throw e;
            }
            queue.awaitUninterruptibly(lastRelease);
            return allocate(arrayType, length);
        }
    }

    @Override
    public DeviceBuffer upload(Object array) {
        HostSpan source = HostSpan.of(array);
        HeapBuffer buffer = allocate(array.getClass(), source.length());
        source.copyTo(buffer.span(0, source.length()));
        return buffer;
    }

    @Override
    public DeviceBuffer lend(Object array, Access access) {
        if (access == Access.FILL) {
            return allocate(array.getClass(), Array.getLength(array));
        }
        return access.writes() ? upload(array) : new HeapBuffer(array);
    }

    @Override
    public void write(DeviceBuffer buffer, int offset, HostSpan source) {
        HostSpan values = queue.isIdle() ? source : Heap.copyOf(source);
        change(buffer, target -> values.copyTo(target.span(offset, values.length())));
    }

    @Override
    public Download download(DeviceBuffer buffer, int offset, int length) {
        return ((HeapBuffer) buffer).download(offset, length);
    }

    @Override
    public void copy(DeviceBuffer source, int sourceOffset, DeviceBuffer target, int targetOffset, int length) {
        HostSpan values = ((HeapBuffer) source).span(sourceOffset, length);
        change(target, changed -> values.copyTo(changed.span(targetOffset, length)));
    }

    @Override
    public void fill(DeviceBuffer buffer, int offset, int length, Object value) {
        change(buffer, target -> target.fill(offset, length, value));
    }

    @Override
    public void release(DeviceBuffer buffer) {
        HeapBuffer released = (HeapBuffer) buffer;
        allocated.remove(released);
        queue.runInOrder(released::release);
        lastRelease = queue.added();
    }

    @Override
    public DeviceKernel prepare(KernelDescriptor kernel) {
        Consumer<Launch> runner = preparer.apply(kernel, cores);
        List<Parameter> arguments = kernel.arguments();
        return launch -> {
            for (int i = 0; i < arguments.size(); i++) {
                if (arguments.get(i) instanceof Parameter.Array array
                        && array.access().writes()) {
                    ((HeapBuffer) ((DeviceBuffer) launch.argument(i)).whole()).detachDownloads(queue);
                }
            }
            List<Fault> found = faults;
            cores.cancellation().expect(launch);
            queue.add(timer.timed(() -> run(launch, runner, found)));
        };
    }

    @Override
    public void trace(@Nullable Trace trace) {
        timer.follow(trace);
    }

    @Override
    public Fence fence() {
        Fence fence = new Passing(queue, queue.added(), faults);
        faults = new ArrayList<>();
        return fence;
    }

    @Override
    public void cancel(Launch launch) {
        cores.cancellation().cancel(launch);
    }

    @Override
    public boolean cancelAll() {
        return cores.cancellation().cancelAll();
    }

    @Override
    public void close() {
        cancelAll();
        queue.close();
        cores.close();
        faults.clear();
        allocated.forEach(HeapBuffer::release);
        allocated.clear();
    }

    private void change(DeviceBuffer buffer, Consumer<HeapBuffer> command) {
        HeapBuffer target = (HeapBuffer) buffer;
        target.detachDownloads(queue);
        queue.runInOrder(timer.timed(() -> command.accept(target)));
    }

    /** The launch may have written in part, so whatever ends it early must spoil its buffers. */
    private void run(Launch launch, Consumer<Launch> runner, List<Fault> found) {
        KernelDescriptor kernel = launch.kernel();
        try {
            if (!cores.cancellation().run(launch, () -> runOverGrid(launch, runner))) {
                String message = FaultMessages.in(kernel, "it was stopped, because the Gpu was closed before its end");
                found.add(new Fault(launch, message, null));
            }
        } catch (RuntimeException | Error e) {
            String message = e instanceof OutOfMemoryError
                    ? FaultMessages.in(kernel, Heap.noRoomFor("the launch"))
                    : KernelFault.describe(kernel, e);
            found.add(new Fault(launch, message, e));
        }
    }

    private static void runOverGrid(Launch launch, Consumer<Launch> runner) {
        Launch.Counts counts = launch.counts();
        if (counts == null) {
            runner.accept(launch);
            return;
        }
        int[] extents = {1, 1, 1};
        System.arraycopy(((HeapBuffer) counts.buffer()).elements(), counts.offset(), extents, 0, counts.dimensions());
        FaultMessages.indirectGrid(launch.kernel(), extents).ifPresent(problem -> {
            throw new KernelFault(problem);
        });
        if (extents[0] > 0 && extents[1] > 0 && extents[2] > 0) {
            runner.accept(launch.over(extents));
        }
    }
}
