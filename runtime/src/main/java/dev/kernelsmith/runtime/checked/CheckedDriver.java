package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.jvm.JvmDriver;
import dev.kernelsmith.runtime.jvm.KernelLoader;
import dev.kernelsmith.runtime.jvm.run.Cores;
import dev.kernelsmith.runtime.jvm.run.Execution;
import dev.kernelsmith.runtime.jvm.run.Geometry;
import dev.kernelsmith.runtime.jvm.run.WorkgroupRunner;
import dev.kernelsmith.runtime.jvm.site.Observed;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Opens the checked device. */
public final class CheckedDriver {
    private static final String NAME = "JVM with race detection";

    private CheckedDriver() {}

    public static Driver open(DriverOptions options) {
        return JvmDriver.open(NAME, options, (kernel, cores) -> prepare(kernel, cores, null));
    }

    /** Opens a device that also adds up what its launches cost. */
    public static Driver open(DriverOptions options, LineCosts costs) {
        return JvmDriver.open(NAME, options, (kernel, cores) -> prepare(kernel, cores, costs));
    }

    private static Consumer<Launch> prepare(KernelDescriptor kernel, Cores cores, @Nullable LineCosts costs) {
        KernelLoader loader =
                new KernelLoader(kernel, costs == null ? Observed.ACCESSES : Observed.ACCESSES_AND_PATHS, cores);
        return launch -> Execution.run(loader.loadedFor(launch), launch, execution -> {
            Geometry geometry = execution.geometry();
            WarpModel warps = costs == null ? null : new WarpModel(kernel, geometry, costs);
            new WorkgroupRunner(execution, new Watcher(kernel, geometry, execution.views(), warps)).runAll();
        });
    }
}
