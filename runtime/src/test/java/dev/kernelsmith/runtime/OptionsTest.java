package dev.kernelsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.GpuOptions.Device;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How the options and the system properties combine. */
class OptionsTest {
    @TempDir
    Path folder;

    @Test
    void aBackEndInCodeNeverGivesAJvmDevice() throws Exception {
        assertThat(Fork.run(folder, Opener.class, "-Dkernelsmith.device=checked")
                        .lines())
                .filteredOn(line -> line.startsWith("got "))
                .satisfiesExactly(
                        overProperty -> assertThat(overProperty).matches("got (GPU|There is no GPU .*)"),
                        overOption -> assertThat(overOption).matches("got (GPU|There is no GPU .*)"),
                        replaced -> assertThat(replaced).isEqualTo("got JVM"));
    }

    @Test
    void aBadFeatureToHideNamesItsProperty() throws Exception {
        assertThat(Fork.run(folder, Opener.class, "-Dkernelsmith.hideFeatures=f64,f16"))
                .contains("got The system property kernelsmith.hideFeatures", "'f16'");
    }

    @Test
    void aPropertyRefusesEmulation() throws Exception {
        assertThat(Fork.run(folder, Emulator.class).lines())
                .filteredOn(line -> line.startsWith("got "))
                .containsExactly(
                        "got true",
                        "got false",
                        "got The system property kernelsmith.emulation is 'no', but takes true or false");
    }

    static final class Emulator {
        private Emulator() {}

        public static void main(String[] arguments) {
            for (String value : new String[] {"true", "false", "no"}) {
                System.setProperty("kernelsmith.emulation", value);
                try (Gpu gpu = Gpu.open(TestDevices.webGpu().withoutFeatures("f64"))) {
                    System.out.println("got " + gpu.info().emulatedFeatures().contains("f64"));
                } catch (GpuException e) {
                    System.out.println("got " + e.getMessage());
                }
            }
        }
    }

    static final class Opener {
        private Opener() {}

        public static void main(String[] arguments) {
            String backend = Gpu.adapters().get(0).backend();
            open(GpuOptions.defaults().withBackend(backend));
            open(GpuOptions.defaults().withDevice(Device.JVM).withBackend(backend));
            open(GpuOptions.defaults().withBackend(backend).withDevice(Device.JVM));
        }

        private static void open(GpuOptions options) {
            try (Gpu gpu = Gpu.open(options)) {
                System.out.println("got " + gpu.info().device());
            } catch (GpuException e) {
                System.out.println("got " + e.getMessage());
            }
        }
    }
}
