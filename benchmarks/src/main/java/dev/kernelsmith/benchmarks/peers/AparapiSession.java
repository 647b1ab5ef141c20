package dev.kernelsmith.benchmarks.peers;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.opencl.OpenCLLoader;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Aparapi on one OpenCL device. It never falls back to Aparapi's Java thread pool. */
public final class AparapiSession implements Session {
    private static final int GROUP = 256;
    private static final int GROUP_SIDE = 16;

    private final OpenCLDevice device;
    private final List<Runnable> readbacks = new ArrayList<>();
    private @Nullable Kernel kernel;
    private @Nullable Range range;
    private int pendingLaunches;

    /** Takes an OpenCL GPU or, where there is none and {@code software} allows it, a CPU driver. */
    public AparapiSession(boolean software) {
        // Aparapi warns of each class-file attribute newer than Java 8, which would break up the table.
        System.getProperties().putIfAbsent("com.aparapi.logLevel", "OFF");
        if (!OpenCLLoader.isOpenCLAvailable()) {
            throw new UnavailableException("Aparapi cannot load OpenCL (libOpenCL.so.1 on Linux).");
        }
        List<OpenCLDevice> devices = new ArrayList<>(OpenCLDevice.listDevices(Device.TYPE.GPU));
        if (software) devices.addAll(OpenCLDevice.listDevices(Device.TYPE.CPU));
        if (devices.isEmpty()) throw new UnavailableException("OpenCL offers no GPU.");
        device = devices.get(0);
    }

    /** Covers {@code count} items with whole work-groups, so the kernel must guard itself. */
    public Range range(int count) {
        return Range.create(device, Grids.groups(count, GROUP) * GROUP, GROUP);
    }

    public Range range(int width, int height) {
        int paddedWidth = Grids.groups(width, GROUP_SIDE) * GROUP_SIDE;
        int paddedHeight = Grids.groups(height, GROUP_SIDE) * GROUP_SIDE;
        return Range.create2D(device, paddedWidth, paddedHeight, GROUP_SIDE, GROUP_SIDE);
    }

    /** Keeps the kernel's arrays on the device between launches. */
    public Runnable resident(Kernel kernel, Range range, Object... outputs) {
        kernel.setExplicit(true);
        // Aparapi forgets the device's copy of an array that the collector moves. Old arrays stay where they are.
        System.gc();
        for (Object output : outputs) {
            readbacks.add(output instanceof int[] ints ? () -> kernel.get(ints) : () -> kernel.get((float[]) output));
        }
        return copying(kernel, range);
    }

    /** Lets Aparapi copy the kernel's arrays in and out, as it does by default. */
    public Runnable copying(Kernel kernel, Range range) {
        KernelManager.instance().setPreferredDevices(kernel, new LinkedHashSet<>(List.<Device>of(device)));
        this.kernel = kernel;
        this.range = range;
        return () -> pendingLaunches++;
    }

    @Override
    public String device() {
        return device.getName() + " (OpenCL)";
    }

    /** Aparapi waits in every {@code execute}. The passes of one call are its quickest way to repeat a kernel. */
    @Override
    public void finish() {
        if (kernel == null || pendingLaunches == 0) return;
        kernel.execute(range, pendingLaunches);
        pendingLaunches = 0;
    }

    @Override
    public void readOutputs() {
        if (kernel == null || !kernel.isRunningCL()) {
            throw new IllegalStateException("Aparapi did not use OpenCL; -Dcom.aparapi.logLevel=WARNING shows why");
        }
        readbacks.forEach(Runnable::run);
    }

    @Override
    public void close() {
        if (kernel != null) kernel.dispose();
    }
}
