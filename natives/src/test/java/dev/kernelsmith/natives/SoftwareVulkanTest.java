package dev.kernelsmith.natives;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SoftwareVulkanTest {
    private Machine machine;
    private Path out;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        machine = new Machine(folder);
        machine.installClient("micromamba");
        machine.write("channel/linux-64/lib/libvulkan.so.1", "loader");
        machine.write("channel/linux-64/lib/libvulkan_lvp.so", "driver");
        out = folder.resolve("vulkan");
    }

    private void provide() throws IOException {
        new SoftwareVulkan(machine.settings, machine.root, machine.log::add).provide(out);
    }

    private void assertLavapipe() {
        Path driver = machine.settings.cacheDirectory().resolve("lavapipe-26-linux-x86_64/env/lib/libvulkan_lvp.so");
        assertThat(out.resolve("lib/libvulkan.so.1")).hasContent("loader");
        assertThat(out.resolve("drivers/lavapipe.json")).content().contains("\"library_path\": \"" + driver + "\"");
        assertThat(driver).hasContent("driver");
    }

    private void assertSystemVulkan() {
        assertThat(out.resolve("lib")).isEmptyDirectory();
        assertThat(out.resolve("drivers")).isEmptyDirectory();
    }

    @Test
    void aMachineWithoutAGpuInstallsLavapipeOnce() throws IOException {
        provide();
        provide();
        assertLavapipe();
        assertThat(machine.clientCalls()).singleElement().asString().endsWith("mesa-lavapipe=26 libvulkan-loader");
    }

    @Test
    void aGpuCountsOnlyWithAVulkanDriver() throws IOException {
        machine.write("dev/dri/renderD128", "");
        provide();
        assertLavapipe();

        machine.write("usr/share/vulkan/icd.d/radeon_icd.json", "{}");
        provide();
        assertSystemVulkan();
    }

    @Test
    void otherSystemsAreLeftAlone() throws IOException {
        machine.properties.put("os.name", "Mac OS X");
        provide();
        assertSystemVulkan();
        assertThat(machine.clientCalls()).isEmpty();
    }

    @Test
    void whenCondaFailsTheSystemIsUsedAndTheLogSaysSo() throws IOException {
        machine.installScript("micromamba", "echo offline; exit 1");
        provide();
        assertSystemVulkan();
        assertThat(String.join("\n", machine.log)).contains("offline", "mesa-vulkan-drivers");

        machine.properties.put("vulkan", "lavapipe");
        assertThatIOException().isThrownBy(this::provide).withMessageContaining("offline");
    }

    @Test
    void thePropertyOverridesTheChoice() throws IOException {
        machine.properties.put("vulkan", "system");
        provide();
        assertSystemVulkan();

        machine.write("dev/nvidia0", "");
        machine.write("etc/vulkan/icd.d/nvidia_icd.json", "{}");
        machine.properties.put("vulkan", "lavapipe");
        provide();
        assertLavapipe();

        machine.properties.put("vulkan", "metal");
        assertThatIOException().isThrownBy(this::provide).withMessageContaining("auto, system or lavapipe");
    }
}
