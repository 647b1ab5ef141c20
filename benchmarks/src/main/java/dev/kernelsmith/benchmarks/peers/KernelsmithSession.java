package dev.kernelsmith.benchmarks.peers;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.GpuOptions.Device;
import java.util.ArrayList;
import java.util.List;

/** Kernelsmith, through its public API alone. */
public final class KernelsmithSession implements Session {
    private final Gpu gpu;
    private final List<Runnable> readbacks = new ArrayList<>();

    private KernelsmithSession(Device device) {
        gpu = Gpu.open(GpuOptions.defaults().withDevice(device));
    }

    public static KernelsmithSession onJvm() {
        return new KernelsmithSession(Device.JVM);
    }

    /** Opens the GPU or, where there is none and {@code software} allows it, a WebGPU adapter on the CPU. */
    public static KernelsmithSession onGpu(boolean software) {
        try {
            return new KernelsmithSession(Device.GPU);
        } catch (GpuException noGpu) {
            if (!software) throw new UnavailableException(noGpu.getMessage() + " --small runs without a GPU.", noGpu);
        }
        try {
            return new KernelsmithSession(Device.SOFTWARE);
        } catch (GpuException noAdapter) {
            throw new UnavailableException(String.valueOf(noAdapter.getMessage()), noAdapter);
        }
    }

    public Gpu gpu() {
        return gpu;
    }

    public GpuBuffer<float[]> input(float[] array) {
        return gpu.upload(array);
    }

    public GpuBuffer<int[]> input(int[] array) {
        return gpu.upload(array);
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
