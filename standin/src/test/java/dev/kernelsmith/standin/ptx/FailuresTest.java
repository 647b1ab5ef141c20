package dev.kernelsmith.standin.ptx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.standin.ptx.code.PtxException;
import dev.kernelsmith.standin.ptx.code.PtxException.Kind;
import dev.kernelsmith.standin.ptx.code.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FailuresTest {
    private static final String VARIABLES = """
            .shared .align 16 .b8 tile[64];
            .shared .align 4 .b8 words[64];
            .extern .shared .align 16 .b8 more[];
            """;

    private static void assertFails(Snippet snippet, Kind kind, String... parts) {
        assertThatExceptionOfType(PtxException.class)
                .isThrownBy(() -> snippet.run(Size.of(1), 64, 16))
                .withMessageContainingAll(parts)
                .satisfies(failure -> assertThat(failure.kind()).isEqualTo(kind));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            ld.global.u32 %r0, [%out+1024] => STRAY_ACCESS => global load of 4 bytes at offset 1024 of out (1024 bytes)
            st.global.u8 [%out+-1], 0 => STRAY_ACCESS => global store of 1 bytes at offset -1 of out
            red.global.add.u32 [%out+1024], 1 => STRAY_ACCESS => global atomic
            mad.wide.s32 %rd0, 0x7fffffff, 8, %out; ld.global.u8 %r0, [%rd0] => STRAY_ACCESS => offset 17179869176 of out
            mov.u64 %rd0, 0; ld.global.u8 %r0, [%rd0] => STRAY_ACCESS => 0x0, which was never allocated
            ld.shared.u32 %r0, [tile+64] => STRAY_ACCESS => offset 64 of tile
            st.shared.u32 [more+16], 0 => STRAY_ACCESS => offset 16 of more (16 bytes)
            ld.local.u32 %r0, [tile] => STRAY_ACCESS => local load
            .local .align 4 .b8 own[12]; ld.local.v2.u32 {%r0, %r1}, [own+8] => STRAY_ACCESS => offset 8 of own
            ld.param.u32 %r0, [launch+8] => STRAY_ACCESS => offset 8 of launch
            list: .branchtargets end; brx.idx %t, list; end: exit => STRAY_ACCESS => past the branch targets
            ld.global.u32 %r0, [%out+2] => MISALIGNED_ACCESS => A misaligned global load
            st.global.v4.u32 [%out+8], {0, 0, 0, 0} => MISALIGNED_ACCESS => store of 16 bytes
            ld.shared.u64 %rd0, [words] => MISALIGNED_ACCESS => offset 0 of words
            ld.global.nc.u32 %r0, [%out+4]; st.global.u8 [%out+7], 0 => STORE_TO_READ_ONLY => global store
            red.global.add.u32 [%out+4], 1; ld.global.nc.u64 %rd0, [%out] => STORE_TO_READ_ONLY => global load
            bar.warp.sync 0xffff => BAD_SYNCHRONISATION => Lane 16 is not in its own mask
            setp.eq.u32 %p0, %t, 0; @%p0 bar.sync 0; bar.warp.sync -1 => BAD_SYNCHRONISATION => Deadlock
            setp.eq.u32 %p0, %t, 0; selp.b32 %r0, 3, -1, %p0; bar.warp.sync %r0 => BAD_SYNCHRONISATION => Deadlock
            setp.lt.u32 %p0, %t, 32; @%p0 bar.sync 0; @!%p0 bar.sync 0 => BAD_SYNCHRONISATION => different barriers
            setp.eq.u32 %p0, %t, 9; @%p0 exit; ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%r0, %r1, %r2, %r3}, [tile] => BAD_SYNCHRONISATION => all 32 lanes
            ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%r0, %r1, %r2, %r3}, [tile+8] => MISALIGNED_ACCESS => shared load of 16 bytes
            trap => TRAP => A trap
            """)
    void aLaunchNamesWhatItDidAndWhere(String instructions, Kind kind, String message) {
        assertFails(
                Snippet.of(instructions + ";").after(VARIABLES),
                kind,
                message,
                "of kernel_test, at PTX line 19 `" + instructions,
                "from Test.java:7");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            frobnicate.u32 %r0, %r1 => Unknown instruction frobnicate.u32
            add.sat.s32 %r0, 1, 2 => Unknown instruction add.sat.s32
            div.f32 %f0, %f1, %f2 => Unknown instruction div.f32
            cvt.s32.f32 %r0, %f1 => Unknown instruction
            ld.u32 %r0, [%out] => Unknown instruction
            add.s32 %r0, 1 => too few operands
            neg.s32 %r0, 1, 2 => too many operands
            add.s32 %r8, 1, 2 => %r8 is not declared
            add.s64 %rd0, %r0, 2 => too narrow
            add.f32 %f0, %f0, 1 => An integer stands where a float is needed
            mov.u32 %tid.x, 1 => must go to a register
            bra nowhere => nowhere is not defined
            call missing => missing is not declared
            .shared .b8 big[49153] => 48 KiB
            /* é */ exit => only ASCII
            """)
    void aModuleIsRefused(String instructions, String message) {
        assertFails(Snippet.of(instructions + ";"), Kind.INVALID_TEXT, message, "at PTX line", "Test.java:7");
    }

    @Test
    void aStoreBesideAReadOnlyLoadIsAllowed() {
        assertThat(Snippet.of("ld.global.nc.u16 %r0, [%out]; st.global.u16 [%out+2], 1;")
                        .run(2))
                .startsWith(0x10000);
    }

    @Test
    void recursionIsRefused() {
        assertFails(Snippet.of("call f;").after(".func f() { call f; ret; }"), Kind.INVALID_TEXT, "f is recursive");
    }

    @Test
    void aBlockMustBeAsRequired() {
        assertThat(Snippet.of("st.global.u32 [%out], 1;")
                        .with(".reqntid 64, 1, 1")
                        .run(64))
                .startsWith(1);
        assertFails(Snippet.of("").with(".reqntid 128, 1, 1"), Kind.WRONG_BLOCK, "64 x 1 x 1", "kernel_test");
    }

    @Test
    void anEndlessLoopIsStopped() {
        assertFails(Snippet.of("again: bra again;"), Kind.STOPPED, "kernel_test was stopped");
    }
}
