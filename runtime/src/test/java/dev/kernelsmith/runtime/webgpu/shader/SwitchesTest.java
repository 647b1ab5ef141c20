package dev.kernelsmith.runtime.webgpu.shader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.HardwareKind;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SwitchesTest {
    private static final String SWITCHES = "\nconst confine_indices = false;\nconst round_doubles = false;\n";

    private static Switches on(Backend backend, String driver) {
        Capabilities.Limits limits = new Capabilities.Limits(1, 1, 1, 1, 1, 1, 1, 1, 1, 1);
        return new Switches(
                new Capabilities("card", driver, backend, HardwareKind.DISCRETE, Set.of(), false, 0, limits));
    }

    @Test
    void onlyAKnownDriverIsTrustedWithDoubles() {
        assertThat(on(Backend.VULKAN, "NVIDIA 580.1").apply(SWITCHES, 2)).isEqualTo(SWITCHES);
        assertThat(on(Backend.VULKAN, "radv Mesa 25").apply(SWITCHES, 2))
                .contains("round_doubles = true", "confine_indices = false");
    }

    @Test
    void glHasItsIndicesConfined() {
        assertThat(on(Backend.GL, "").apply(SWITCHES, 2)).contains("confine_indices = true");
    }

    @Test
    void aShaderOfFormat1IsRewrittenForGl() {
        String declarations = """
                // A].java
                @group(0) @binding(1) var<storage, read_write> x_: array<atomic<i32>>;
                var<workgroup> s_: array<vec4<f32>, 16>;
                var a_ = array<i32, 9>();
                """;
        String shader = declarations + "a_[atomicLoad(&x_[k_])] = s_[k_][lane_];";

        assertThat(on(Backend.GL, "").apply(shader, 1))
                .isEqualTo(declarations
                        + "a_[min(u32(atomicLoad(&x_[min(u32(k_), arrayLength(&x_) - 1u) + launch.zero])), 9u - 1u) + launch.zero]"
                        + " = s_[min(u32(k_), 16u - 1u) + launch.zero][lane_];");
        assertThat(on(Backend.VULKAN, "").apply(shader, 1)).isEqualTo(shader);
    }
}
