package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.LaunchTest;
import dev.kernelsmith.runtime.TestDevices;
import dev.kernelsmith.runtime.driver.Workaround;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import java.util.Map;

/** The same launches as on the back ends where launch words go through a uniform buffer, and work leaves receipts. */
class UniformLaunchTest extends LaunchTest {
    @Override
    protected Gpu open(GpuOptions options) {
        Adapter adapter = TestDevices.adapter();
        Policy usual = Policy.of(adapter.capabilities(), 100_000_000);
        Policy policy = new Policy(
                usual.timeSliceNanos(),
                usual.minSliceWorkgroups(),
                0,
                2,
                false,
                0,
                usual.shaderMoveBytes(),
                usual.keptBytes());
        return TestDevices.over(
                new WebGpuDriver(
                        adapter, TestDevices.forDriver(options).with(Map.of(Workaround.RECEIPTS, true)), policy),
                options);
    }
}
