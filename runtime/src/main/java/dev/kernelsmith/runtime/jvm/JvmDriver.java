package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.Access;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.driver.HostDriver;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** The device that runs kernels on the processor's cores. A launch has finished when its call returns. */
public final class JvmDriver implements HostDriver {
    private static final int MAX_WORKGROUP_MEMORY_BYTES = 64 * 1024;
    private static final int MAX_WORKGROUP_INVOCATIONS = 1024;

    private final DeviceInfo info;
    private final Function<KernelDescriptor, DeviceKernel> preparer;
    private final List<Fault> faults = new ArrayList<>();
    private final Set<HeapBuffer> allocated = new HashSet<>();

    private JvmDriver(DeviceInfo info, Function<KernelDescriptor, DeviceKernel> preparer) {
        this.info = info;
        this.preparer = preparer;
    }

    public static Driver open(DriverOptions options) {
        int cores = Runtime.getRuntime().availableProcessors();
        return open("JVM on " + cores + (cores == 1 ? " core" : " cores"), options, JvmDriver::onAllCores);
    }

    /** Opens a device with this one's buffers and limits, whose kernels report a fault by throwing it. */
    public static Driver open(String name, DriverOptions options, Function<KernelDescriptor, DeviceKernel> preparer) {
        Set<String> features = new HashSet<>(DeviceInfo.ALL_FEATURES);
        features.removeAll(options.hiddenFeatures());
        DeviceInfo info = new DeviceInfo(
                name,
                "JVM",
                features,
                Runtime.getRuntime().maxMemory(),
                Integer.MAX_VALUE,
                MAX_WORKGROUP_MEMORY_BYTES,
                MAX_WORKGROUP_INVOCATIONS,
                MAX_WORKGROUP_INVOCATIONS,
                MAX_WORKGROUP_INVOCATIONS,
                MAX_WORKGROUP_INVOCATIONS);
        return new JvmDriver(info, preparer);
    }

    private static DeviceKernel onAllCores(KernelDescriptor kernel) {
        Program program = Program.of(kernel, Observed.NOTHING);
        return launch -> Execution.run(program, launch, execution -> {
            Geometry geometry = execution.geometry();
            if (kernel.cooperative()) {
                Cores.share(geometry.workgroups(), () -> new WorkgroupRunner(execution, Observer.NONE));
            } else {
                Cores.share(geometry.invocations(), () -> new RowRunner(execution));
            }
        });
    }

    @Override
    public DeviceInfo info() {
        return info;
    }

    @Override
    public DeviceBuffer allocate(Class<?> arrayType, int length) {
        try {
            HeapBuffer buffer = new HeapBuffer(Array.newInstance(arrayType.getComponentType(), length));
            allocated.add(buffer);
            return buffer;
        } catch (OutOfMemoryError e) {
            String array = arrayType.getComponentType() + "[" + length + "]";
            throw new GpuException("Cannot allocate a buffer: " + noRoomFor(array), e);
        }
    }

    @Override
    public DeviceBuffer lend(Object array, Access access) {
        if (access == Access.FILL) {
            return allocate(array.getClass(), Array.getLength(array));
        }
        return access.writes() ? upload(array) : new HeapBuffer(array);
    }

    @Override
    public Object elements(DeviceBuffer buffer) {
        return ((HeapBuffer) buffer).elements();
    }

    @Override
    public void release(DeviceBuffer buffer) {
        HeapBuffer released = (HeapBuffer) buffer;
        allocated.remove(released);
        released.release();
    }

    @Override
    public DeviceKernel prepare(KernelDescriptor kernel) {
        DeviceKernel prepared = preparer.apply(kernel);
        return launch -> {
            try {
                prepared.launch(launch);
            } catch (RuntimeException | Error e) {
                // The launch may have written in part, so whatever ended it must spoil its buffers.
                String message = e instanceof OutOfMemoryError
                        ? FaultMessages.in(kernel, noRoomFor("the launch"))
                        : KernelFault.describe(kernel, e);
                faults.add(new Fault(launch, message, e));
            }
        };
    }

    @Override
    public List<Fault> takeFaults() {
        List<Fault> found = List.copyOf(faults);
        faults.clear();
        return found;
    }

    @Override
    public void close() {
        faults.clear();
        allocated.forEach(HeapBuffer::release);
        allocated.clear();
    }

    private static String noRoomFor(String what) {
        return "the Java heap of " + Runtime.getRuntime().maxMemory() + " bytes has no room for " + what
                + "; raise it with -Xmx";
    }
}
