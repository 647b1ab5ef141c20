package dev.kernelsmith.runtime.discovery;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.driver.AvailableDevice;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.HardwareKind;
import dev.kernelsmith.standin.Machine;
import dev.kernelsmith.standin.StandIns;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Vulkan ignores {@code CUDA_VISIBLE_DEVICES}, so falling back on it must not reach a card that is somebody else's. */
class VisibleDevicesTest {
    private static final Optional<UUID> OTHER = Optional.of(new UUID(1, 2));

    private record OnVulkan(String vendorDriver, Optional<UUID> uuid) implements AvailableDevice {
        @Override
        public HardwareKind hardware() {
            return HardwareKind.DISCRETE;
        }

        @Override
        public Backend backend() {
            return Backend.VULKAN;
        }

        @Override
        public DeviceInfo info() {
            return new DeviceInfo("A card", "Vulkan", Set.of(), Set.of(), 1, 1, 1, 1, 1, 1, 1);
        }

        @Override
        public String binding() {
            return "";
        }

        @Override
        public Driver open(DriverOptions options) {
            throw new UnsupportedOperationException();
        }
    }

    @AfterEach
    void uninstall() {
        StandIns.uninstall();
    }

    @Test
    void onlyNvidiasCardsThatCudaDoesNotListAreHidden() {
        StandIns.install(Machine.DEFAULT);
        CudaLookup cuda = new CudaLookup("0");
        assertThat(cuda.hides(new OnVulkan("NVIDIA", OTHER))).isTrue();
        assertThat(cuda.hides(new OnVulkan("NVIDIA", Optional.empty()))).isTrue();
        assertThat(cuda.hides(new OnVulkan("NVIDIA", cuda.devices().get(0).uuid())))
                .isFalse();
        assertThat(cuda.hides(new OnVulkan("radv", OTHER))).isFalse();
        assertThat(new CudaLookup(null).hides(new OnVulkan("NVIDIA", OTHER))).isFalse();
    }

    @Test
    void anEmptyListHidesThemAll() {
        StandIns.install(Machine.DEFAULT.withDevices(0));
        assertThat(new CudaLookup("").hides(new OnVulkan("NVIDIA", OTHER))).isTrue();
    }

    @Test
    void aVisibleCardThatIsTooOldForThePtxIsLeftToVulkan() {
        Optional<UUID> card = Optional.of(installOldCard());
        assertThat(new CudaLookup("0").devices()).isEmpty();
        assertThat(new CudaLookup("0").hides(new OnVulkan("NVIDIA", card))).isFalse();
    }

    private static UUID installOldCard() {
        var standIn = StandIns.install(Machine.DEFAULT.withComputeCapability(70));
        standIn.cuInit();
        return standIn.cuDeviceGetUuid(0);
    }
}
