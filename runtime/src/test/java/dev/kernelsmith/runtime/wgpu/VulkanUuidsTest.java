package dev.kernelsmith.runtime.wgpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.wgpu.VulkanUuids.PhysicalDevice;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class VulkanUuidsTest {
    private static final List<PhysicalDevice> DEVICES =
            List.of(device("old", 1), device("card", 2), device("chip", 3), device("card", 4));

    @Test
    void cardsOfOneModelAreMatchedInOrder() {
        List<String> adapters = List.of("card", "card", "chip");
        assertThat(VulkanUuids.match(adapters, 0, DEVICES)).contains(new UUID(0, 2));
        assertThat(VulkanUuids.match(adapters, 1, DEVICES)).contains(new UUID(0, 4));
        assertThat(VulkanUuids.match(adapters, 2, DEVICES)).contains(new UUID(0, 3));
    }

    @Test
    void nothingIsGuessedWhereTheListsDisagree() {
        assertThat(VulkanUuids.match(List.of("card"), 0, DEVICES)).isEmpty();
        assertThat(VulkanUuids.match(List.of("chip", "chip"), 0, DEVICES)).isEmpty();
        assertThat(VulkanUuids.match(List.of("new"), 0, DEVICES)).isEmpty();
    }

    @Test
    void justTheVulkanAdaptersHaveOne() {
        for (GpuInfo adapter : Gpu.adapters()) {
            assertThat(adapter.uuid().isPresent()).isEqualTo(adapter.backend().equals("Vulkan"));
            try (Gpu gpu = Gpu.open(GpuOptions.defaults().withAdapter(adapter))) {
                assertThat(gpu.info().uuid()).isEqualTo(adapter.uuid());
            }
            if (adapter.backend().equals("Vulkan") && adapter.name().startsWith("llvmpipe")) {
                // Lavapipe spells its own name there, which shows that the bytes are the right ones, in the right
                // order.
                ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES)
                        .putLong(adapter.uuid().orElseThrow().getMostSignificantBits());
                assertThat(new String(bytes.array(), StandardCharsets.US_ASCII)).startsWith("mesa");
            }
        }
        try (Gpu gpu = Gpu.open(GpuOptions.defaults().withDevice(GpuOptions.Device.JVM))) {
            assertThat(gpu.info().uuid()).isEmpty();
        }
    }

    private static PhysicalDevice device(String name, int id) {
        return new PhysicalDevice(name, Optional.of(new UUID(0, id)));
    }
}
