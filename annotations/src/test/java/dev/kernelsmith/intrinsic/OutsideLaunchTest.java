package dev.kernelsmith.intrinsic;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import org.junit.jupiter.api.Test;

class OutsideLaunchTest {
    @Test
    void workgroupAndSubgroupOperationsSayHowToRunTheKernel() {
        assertThatIllegalStateException()
                .isThrownBy(Workgroup::barrier)
                .withMessageContainingAll("Workgroup.barrier", "launcher", "kernelsmith.device=jvm");
        assertThatIllegalStateException().isThrownBy(Subgroup::lane).withMessageContaining("Subgroup.lane");
    }
}
