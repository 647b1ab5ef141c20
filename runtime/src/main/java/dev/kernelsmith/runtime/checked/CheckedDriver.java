package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.jvm.Execution;
import dev.kernelsmith.runtime.jvm.Geometry;
import dev.kernelsmith.runtime.jvm.JvmDriver;
import dev.kernelsmith.runtime.jvm.Program;
import dev.kernelsmith.runtime.jvm.Tracing;
import dev.kernelsmith.runtime.jvm.WorkgroupRunner;
import org.jspecify.annotations.Nullable;

/** Opens the checked device. */
public final class CheckedDriver {
    private static final String NAME = "JVM with race detection";

    private CheckedDriver() {}

    public static Driver open(DriverOptions options) {
        return JvmDriver.open(NAME, options, kernel -> prepare(kernel, null));
    }

    /** Opens a device that also adds what its launches cost to the profile. */
    public static Driver open(DriverOptions options, Profile profile) {
        return JvmDriver.open(NAME, options, kernel -> prepare(kernel, profile));
    }

    private static DeviceKernel prepare(KernelDescriptor kernel, @Nullable Profile profile) {
        Program program = Program.of(kernel, profile == null ? Tracing.ACCESSES : Tracing.ACCESSES_AND_PATHS);
        return launch -> Execution.run(program, launch, execution -> {
            Geometry geometry = execution.geometry();
            WarpProfiler profiler = profile == null ? null : new WarpProfiler(kernel, geometry, profile);
            new WorkgroupRunner(execution, new Watcher(kernel, geometry, profiler)).run(0, geometry.workgroups());
        });
    }
}
