package dev.kernelsmith.runtime.webgpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.HardwareKind;
import dev.kernelsmith.runtime.driver.Workaround;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import dev.kernelsmith.runtime.webgpu.api.Workarounds;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WorkaroundsTest {
    private static Capabilities adapter(Backend backend, String driver, boolean usesFxc) {
        Capabilities.Limits limits = new Capabilities.Limits(16, 31, 1, 1, 1, 1, 1, 1, 1, 1);
        return new Capabilities("card", driver, backend, HardwareKind.DISCRETE, Set.of(), false, 0, limits, usesFxc);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            VULKAN | NVIDIA 580.1 | false | '' | []
            VULKAN | radv Mesa 25 | false | '' | [round-doubles]
            GL | Mesa | false | '' | [confine-indices, round-doubles, compare-keys]
            METAL | Apple | false | '' | [round-doubles, compare-keys, receipts, modest-workgroups]
            DX12 | Intel | false | '' | [round-doubles, compare-keys, receipts]
            DX12 | Intel | true | '' | [round-doubles, compare-keys, receipts, compact-shaders]
            GL | Mesa | false | +receipts, -confine-indices, | [round-doubles, compare-keys, receipts]
            """)
    void eachAdapterGetsItsOwn(Backend backend, String driver, boolean usesFxc, String changes, String expected) {
        assertThat(Workarounds.of(adapter(backend, driver, usesFxc), Workaround.parse(changes)))
                .hasToString(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"receipts", "+receipt", "+"})
    void aWrongItemIsNamed(String item) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Workaround.parse("-check-loops," + item))
                .withMessageContainingAll("'" + item + "'", "compare-keys");
    }

    @ParameterizedTest
    @CsvSource({"METAL, 29", "VULKAN, 31"})
    void metalKeepsTwoBindings(Backend backend, int bindings) {
        assertThat(WebGpuDriver.describe(adapter(backend, "", false), Set.of(), true)
                        .maxStorageBindings())
                .isEqualTo(bindings);
    }
}
