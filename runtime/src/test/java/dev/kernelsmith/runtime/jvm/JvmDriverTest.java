package dev.kernelsmith.runtime.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.HostDriver;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JvmDriverTest {
    @Test
    void closingLetsGoOfTheBuffersThatWereLeftOpen() {
        HostDriver driver = (HostDriver) JvmDriver.open(new DriverOptions(16, Set.of()));
        DeviceBuffer buffer = driver.upload(new int[] {7});
        assertThat((int[]) driver.elements(buffer)).containsExactly(7);
        driver.close();
        assertThatThrownBy(() -> driver.elements(buffer)).hasMessage("The buffer was released");
    }
}
