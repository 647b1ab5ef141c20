package dev.kernelsmith.standin.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.standin.Machine;
import dev.kernelsmith.standin.Status;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CudaDiscoveryTest extends OnCuda {
    @AfterEach
    void clearProperties() {
        System.clearProperty("kernelsmith.backend");
        System.clearProperty("kernelsmith.adapter");
    }

    @Test
    void cudaIsTheDefaultAndHeadsTheList() {
        install(Machine.DEFAULT.withDevices(2).withMemoryBytes(80L << 30));
        GpuInfo info = open(GpuOptions.defaults()).info();
        assertThat(info).hasToString("NVIDIA stand-in 0 (CUDA)");
        assertThat(info.device()).isEqualTo(GpuOptions.Device.GPU);
        assertThat(info.features())
                .containsExactlyInAnyOrder("f64", "i64", "subgroups", "atomics64", "forward-progress");
        assertThat(info.maxBufferBytes()).isEqualTo(8L * Integer.MAX_VALUE);
        assertThat(info.maxWorkgroupMemoryBytes()).isEqualTo(227 << 10);
        assertThat(info.driver()).endsWith("CUDA 13.0");

        List<GpuInfo> adapters = Gpu.adapters();
        assertThat(adapters.get(0).uuid()).isEqualTo(info.uuid());
        assertThat(open(GpuOptions.defaults().withAdapter(adapters.get(1)))
                        .info()
                        .name())
                .isEqualTo("NVIDIA stand-in 1");
        assertThat(warnings).isEmpty();
    }

    @Test
    void aNameOrWithTheBackEndAnIndexChoosesADevice() {
        install(Machine.DEFAULT.withDevices(3));
        System.setProperty("kernelsmith.adapter", "stand-in 2");
        assertThat(open(GpuOptions.defaults()).info().name()).endsWith("2");
        System.setProperty("kernelsmith.backend", "cuda");
        System.setProperty("kernelsmith.adapter", "1");
        assertThat(open(GpuOptions.defaults()).info().name()).endsWith("1");
        System.setProperty("kernelsmith.adapter", "3");
        assertThatThrownBy(Gpu::open).hasMessageContaining("matches no adapter on [CUDA]");
    }

    @Test
    void anIndexNamesTheSameWebGpuAdapterWithCudaAsWithout() {
        standIn();
        GpuInfo first = Gpu.adapters().stream()
                .filter(adapter -> !adapter.backend().equals("CUDA"))
                .findFirst()
                .orElseThrow();
        System.setProperty("kernelsmith.adapter", "0");
        assertThat(open(GpuOptions.defaults()).info()).hasToString(first.toString());
    }

    @Test
    void anotherBackEndOrKindLeavesCudaAlone() {
        standIn();
        open(GpuOptions.defaults().withDevice(GpuOptions.Device.SOFTWARE));
        catchThrowable(() -> open(GpuOptions.defaults().withBackend("vulkan")));
        assertThat(controls().calls("cuInit")).isZero();
    }

    @Test
    void anOldCardIsPassedOver() {
        install(Machine.DEFAULT.withComputeCapability(70));
        assertPassedOver("NVIDIA stand-in 0 is sm_70, but the PTX needs sm_75");
    }

    @Test
    void soIsAnOldDriver() {
        install(Machine.DEFAULT.withDriverVersion(11_010));
        assertPassedOver("has CUDA 11.1, but 11.2 is needed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cuInit", "cuDeviceGetName", "cuDevicePrimaryCtxRetain", "cuModuleLoadDataEx"})
    void soIsABrokenOne(String function) {
        controls().failAlways(function, Status.NOT_INITIALIZED);
        assertPassedOver(function + " failed with CUDA_ERROR_NOT_INITIALIZED");
    }

    @Test
    void aCardThatDoesNotOpenGivesWayToTheNext() {
        install(Machine.DEFAULT.withDevices(2)).controls().failNext("cuDevicePrimaryCtxRetain", Status.INVALID_DEVICE);
        assertThat(open(GpuOptions.defaults()).info().name()).isEqualTo("NVIDIA stand-in 1");
        assertThat(warnings).singleElement().asString().contains("stand-in 0", "CUDA_ERROR_INVALID_DEVICE");
    }

    @Test
    void aDriverWithoutDevicesIsNoFault() {
        install(Machine.DEFAULT.withDevices(0));
        assertThat(open(GpuOptions.defaults()).info().backend()).isNotEqualTo("CUDA");
        assertThat(warnings).noneMatch(warning -> warning.startsWith("CUDA"));
        assertThatThrownBy(this::open).hasMessageContaining("CUDA shows this process no device");
    }

    private void assertPassedOver(String reason) {
        for (int time = 0; time < 2; time++) {
            assertThat(open(GpuOptions.defaults()).info().backend()).isNotEqualTo("CUDA");
        }
        assertThat(warnings)
                .filteredOn(warning -> warning.startsWith("CUDA is passed over"))
                .singleElement()
                .asString()
                .contains(reason);
        assertThatThrownBy(this::open).isInstanceOf(GpuException.class).hasMessageContaining(reason);
    }
}
