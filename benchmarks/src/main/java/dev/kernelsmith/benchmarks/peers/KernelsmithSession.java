package dev.kernelsmith.benchmarks.peers;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.GpuOptions.Device;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Kernelsmith, through its public API alone. */
public final class KernelsmithSession implements Session {
    private static final String CUDA = "CUDA";

    private Gpu gpu;
    private final List<Runnable> readbacks = new ArrayList<>();

    private KernelsmithSession(GpuOptions options) {
        try {
            gpu = Gpu.open(options);
        } catch (GpuException e) {
            throw new UnavailableException(String.valueOf(e.getMessage()), e);
        }
    }

    public static KernelsmithSession onJvm() {
        return new KernelsmithSession(GpuOptions.defaults().withDevice(Device.JVM));
    }

    public static KernelsmithSession onCuda() {
        return new KernelsmithSession(GpuOptions.defaults().withBackend(CUDA));
    }

    /** Opens a GPU or, where there is none and {@code software} allows it, an adapter on the CPU. */
    public static KernelsmithSession onWebGpu(boolean software) {
        List<GpuInfo> gpus = Gpu.adapters().stream()
                .filter(adapter -> adapter.device() == Device.GPU)
                .toList();
        List<GpuInfo> others = gpus.stream().filter(adapter -> !isCuda(adapter)).toList();
        if (others.isEmpty()) {
            if (!software) throw new UnavailableException("WebGPU finds no GPU. --small runs without one.");
            return new KernelsmithSession(GpuOptions.defaults().withDevice(Device.SOFTWARE));
        }
        Optional<GpuInfo> cuda =
                gpus.stream().filter(KernelsmithSession::isCuda).findFirst();
        if (cuda.isEmpty()) return new KernelsmithSession(GpuOptions.defaults().withDevice(Device.GPU));
        // The targets are compared on one card.
        GpuInfo adapter = others.stream()
                .filter(other -> other.uuid().equals(cuda.get().uuid()))
                .findFirst()
                .orElse(others.get(0));
        return new KernelsmithSession(GpuOptions.defaults().withAdapter(adapter));
    }

    private static boolean isCuda(GpuInfo adapter) {
        return adapter.backend().equals(CUDA);
    }

    public Gpu gpu() {
        return gpu;
    }

    /** Opens the same adapter again as one without features. Call it before any upload. */
    public void hideFeatures() {
        GpuOptions bare = GpuOptions.defaults().withAdapter(gpu.info()).withoutFeatures("f64", "i64", "subgroups");
        gpu.close();
        gpu = Gpu.open(bare);
    }

    /** For a measurement that emulation would falsify. */
    public void requireFeature(String feature) {
        if (!gpu.info().features().contains(feature)) throw new UnavailableException(device() + " lacks " + feature);
    }

    public GpuBuffer<float[]> input(float[] array) {
        return gpu.upload(array);
    }

    public GpuBuffer<int[]> input(int[] array) {
        return gpu.upload(array);
    }

    /** Uploads an array whose type is not known until run time. */
    @SuppressWarnings("unchecked") // Each overload gives a buffer of its argument's type.
    public <A> GpuBuffer<A> anyInput(A array) {
        GpuBuffer<?> buffer;
        if (array instanceof float[] values) buffer = gpu.upload(values);
        else if (array instanceof double[] values) buffer = gpu.upload(values);
        else if (array instanceof int[] values) buffer = gpu.upload(values);
        else if (array instanceof long[] values) buffer = gpu.upload(values);
        else if (array instanceof short[] values) buffer = gpu.upload(values);
        else if (array instanceof char[] values) buffer = gpu.upload(values);
        else if (array instanceof byte[] values) buffer = gpu.upload(values);
        else if (array instanceof boolean[] values) buffer = gpu.upload(values);
        else buffer = gpu.upload((Object[]) array);
        return (GpuBuffer<A>) buffer;
    }

    public GpuBuffer<float[]> output(float[] array) {
        return readLater(input(array), array);
    }

    public GpuBuffer<int[]> output(int[] array) {
        return readLater(input(array), array);
    }

    /** Has {@link #readOutputs} copy {@code buffer} into {@code array}. */
    public <A> GpuBuffer<A> readLater(GpuBuffer<A> buffer, A array) {
        readbacks.add(() -> buffer.read(array));
        return buffer;
    }

    @Override
    public String device() {
        return gpu.info().name() + " (" + gpu.info().backend() + ")";
    }

    @Override
    public void finish() {
        gpu.finish();
    }

    @Override
    public void readOutputs() {
        readbacks.forEach(Runnable::run);
    }

    @Override
    public void close() {
        gpu.close();
    }
}
