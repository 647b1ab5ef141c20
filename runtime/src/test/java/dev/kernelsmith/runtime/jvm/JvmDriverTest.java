package dev.kernelsmith.runtime.jvm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.jvm.queue.HeapBuffer;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JvmDriverTest {
    @Test
    void closingLetsGoOfTheBuffersThatWereLeftOpen() {
        Driver driver = JvmDriver.open(new DriverOptions(16, Set.of(), true, 1, false, 0, null, Map.of()));
        HeapBuffer buffer = (HeapBuffer) driver.upload(new int[] {7});
        assertThat((int[]) buffer.elements()).containsExactly(7);
        driver.close();
        assertThatThrownBy(buffer::elements).hasMessage("The buffer was released");
    }
}
