package dev.kernelsmith.runtime.webgpu;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LocalIndicesTest {
    @Test
    void onlyTheIndicesOfLocalArraysChange() {
        assertThat(LocalIndices.protect("// A].java\nvar a_ = array<i32, 9>(); a_[x_[a_[k_]] & 7i] = data_[k_];"))
                .endsWith("a_[i32(x_[a_[i32(k_) + i32(launch.zero)]] & 7i) + i32(launch.zero)] = data_[k_];");
    }
}
