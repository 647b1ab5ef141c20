package dev.kernelsmith.runtime.webgpu.shader;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.driver.Workaround;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SwitchesTest {
    @Test
    void onlyTheNeededSwitchesAreTurnedOn() {
        String shader = "\nconst confine_indices = false;\nconst round_doubles = false;\n/*?nan_high?*/(a) < b";
        assertThat(new Switches(Set.of(Workaround.RECEIPTS)).apply(shader, 2)).isEqualTo(shader);
        assertThat(new Switches(Set.of(Workaround.ROUND_DOUBLES, Workaround.COMPARE_KEYS)).apply(shader, 2))
                .contains("round_doubles = true", "confine_indices = false", "\nnan_high(a) < b");
    }

    @Test
    void aShaderOfFormat1OrdersFloatsByTheirKeys() {
        Switches keys = new Switches(Set.of(Workaround.COMPARE_KEYS));
        String shader = """
                if (!(x_[(i_ + 1i)] < bitcast<f32>(bitcast<u32>(b_) ^ z))) {}
                let c = bitcast<f32>(f32(a_ > bitcast<f32>(k))) >= bitcast<f32>(m);
                let d = (i_ < n_) & ((w >> bitcast<u32>(s)) == 0u);
                """;
        assertThat(keys.apply(shader, 1)).startsWith("""
                        if (!(nan_high(x_[(i_ + 1i)]) < nan_low(bitcast<f32>(bitcast<u32>(b_) ^ z)))) {}
                        let c = nan_low(bitcast<f32>(f32(nan_low(a_) > nan_high(bitcast<f32>(k))))) >= nan_high(bitcast<f32>(m));
                        let d = (i_ < n_) & ((w >> bitcast<u32>(s)) == 0u);
                        """).contains("fn nan_high(", "fn nan_low(");
        assertThat(keys.apply(shader, 2)).isEqualTo(shader);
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

        assertThat(new Switches(Set.of(Workaround.CONFINE_INDICES)).apply(shader, 1))
                .isEqualTo(declarations
                        + "a_[min(u32(atomicLoad(&x_[min(u32(k_), arrayLength(&x_) - 1u) + launch.zero])), 9u - 1u) + launch.zero]"
                        + " = s_[min(u32(k_), 16u - 1u) + launch.zero][lane_];");
        assertThat(new Switches(Set.of()).apply(shader, 1)).isEqualTo(shader);
    }
}
