package dev.kernelsmith.standin.ptx;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each line leaves its result in the first register of the kind that it names first. */
class ArithmeticTest {
    private static String bits(String instructions) {
        String register = instructions.replaceFirst("(?s).*?(%[a-z]+)0\\b.*", "$1") + "0";
        boolean isWide = register.contains("d");
        String store = register.equals("%p0")
                ? "selp.b32 %r0, 1, 0, %p0; st.global.b32 [%out], %r0;"
                : "st.global.b" + (isWide ? 64 : 32) + " [%out], " + register + ";";
        int[] out = Snippet.of(instructions + ";" + store).run(1);
        return Long.toHexString((long) out[1] << 32 | Integer.toUnsignedLong(out[0]));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            add.s32 %r0, 0x7fffffff, 1 => 80000000
            sub.s64 %rd0, 1, 2 => ffffffffffffffff
            mul.lo.s32 %r0, 65537, 65537 => 20001
            mul.hi.s32 %r0, -2, 3 => ffffffff
            mul.hi.u32 %r0, -2, -3 => fffffffb
            mul.hi.u64 %rd0, -2, -3 => fffffffffffffffb
            mul.hi.s64 %rd0, -2, -3 => 0
            mul.wide.s32 %rd0, -2, 3 => fffffffffffffffa
            mad.wide.u32 %rd0, -1, 4, 4 => 400000000
            mad.lo.s32 %r0, 3, 5, -16 => ffffffff
            div.s32 %r0, 7, 0 => ffffffff
            div.s32 %r0, 0x80000000, -1 => 80000000
            div.u32 %r0, -1, 2 => 7fffffff
            div.u64 %rd0, -1, 2 => 7fffffffffffffff
            rem.s32 %r0, -7, 3 => ffffffff
            rem.u64 %rd0, -1, 10 => 5
            abs.s32 %r0, 0xfffffffd => 3
            neg.s32 %r0, 3 => fffffffd
            min.s32 %r0, -1, 1 => ffffffff
            min.u32 %r0, -1, 1 => 1
            max.u64 %rd0, -1, 1 => ffffffffffffffff
            shl.b32 %r0, 1, 33 => 0
            shl.b64 %rd0, 1, 64 => 0
            shl.b64 %rd0, 1, 33 => 200000000
            shr.s32 %r0, 0x80000000, 99 => ffffffff
            shr.u32 %r0, -1, 28 => f
            shr.u32 %r0, -1, -1 => 0
            shf.l.wrap.b32 %r0, 0x80000001, 0x80000001, 33 => 3
            shf.r.clamp.b32 %r0, 1, 2, 33 => 2
            prmt.b32 %r0, 0x11223344, 0, 0x0123 => 44332211
            prmt.b32 %r0, 0, 0x80, 0xcc04 => ffff0080
            bfe.u32 %r0, 0xabcd, 4, 8 => bc
            bfe.s32 %r0, 0xabcd, 4, 8 => ffffffbc
            bfe.s32 %r0, 0x80000000, 28, 8 => fffffff8
            bfe.s32 %r0, -1, 4, 0 => 0
            bfi.b32 %r0, 0xfff, 0x1001, 4, 4 => 10f1
            clz.b32 %r0, 0 => 20
            clz.b32 %r0, -1 => 0
            clz.b64 %r0, 1 => 3f
            bfind.u32 %r0, 0 => ffffffff
            bfind.shiftamt.u32 %r0, 4 => 1d
            popc.b32 %r0, -1 => 20
            brev.b32 %r0, 6 => 60000000
            mov.b64 %rd0, {-1, 2} => 2ffffffff
            mov.b64 {%r1, %r0}, 0x300000004 => 3
            add.u32 %r1, -1, 1; cvt.u64.u32 %rd0, %r1 => 0
            setp.lt.s32 %p0, -1, 0 => 1
            setp.lo.u32 %p0, -1, 0 => 0
            setp.ge.u64 %p0, -1, 0 => 1
            setp.eq.s32 %p1, 1, 1; setp.eq.and.s32 %p0, 2, 2, !%p1 => 0
            setp.eq.s32 %p1, 1, 1; setp.ne.or.s32 %p0, 2, 2, %p1 => 1
            setp.eq.s32 %p1|%p0, 1, 2 => 1
            setp.eq.s32 %p1, 1, 1; not.pred %p0, %p1 => 0
            mov.b32 %r0, 1; setp.eq.s32 %p1, 1, 1; @!%p1 mov.b32 %r0, 2; @%p1 add.s32 %r0, %r0, 4 => 5
            """)
    void integers(String instructions, String expected) {
        assertThat(bits(instructions)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
            setp.ne.f32 %p0, 0f7FC00000, 0f00000000 => 0
            setp.neu.f32 %p0, 0f7FC00000, 0f00000000 => 1
            setp.eq.f64 %p0, 0d8000000000000000, 0d0000000000000000 => 1
            setp.gt.ftz.f32 %p0, 0f00000001, 0f00000000 => 0
            testp.finite.f32 %p0, 0f7F800000 => 0
            min.f32 %f0, 0f7FC00000, 0f3F800000 => 3f800000
            min.f32 %f0, 0f00000000, 0f80000000 => 80000000
            max.f64 %fd0, 0d3FF0000000000000, 0d7FF8000000000000 => 3ff0000000000000
            copysign.f32 %f0, 0f80000000, 0f3F800000 => bf800000
            sub.rn.f32 %f0, 0f7F800000, 0f7F800000 => 7fffffff
            mul.rn.f32 %f0, 0f00000002, 0f3F000000 => 1
            mul.rn.ftz.f32 %f0, 0f80800000, 0f3F000000 => 80000000
            fma.rn.f32 %f0, 0f3F800001, 0f3F800001, 0fBF800002 => 28800000
            mul.rn.f32 %f1, 0f3F800001, 0f3F800001; sub.f32 %f0, %f1, 0f3F800002 => 0
            mul.f32 %f1, 0f3F800001, 0f3F800001; sub.rn.f32 %f0, %f1, 0f3F800002 => 0
            mul.f32 %f1, 0f3F800001, 0f3F800001; sub.f32 %f0, %f1, 0f3F800002 => 28800000
            mov.f32 %f1, 0f3F800001; mul.f32 %f1, %f1, %f1; sub.f32 %f0, 0f3F800002, %f1 => a8800000
            mul.f32 %f1, 0f3F800001, 0f3F800001; mov.f32 %f1, 0f3F800000; add.f32 %f0, %f1, %f1 => 40000000
            div.rn.f32 %f0, 0f3F800000, 0f40400000 => 3eaaaaab
            div.approx.f32 %f0, 0f7F000000, 0f7F000000 => 0
            div.full.f32 %f0, 0f7F000000, 0f7F000000 => 3f800000
            sqrt.rn.f32 %f0, 0f40000000 => 3fb504f3
            sqrt.approx.f32 %f0, 0f40000000 => 3fb504f4
            rcp.approx.ftz.f64 %fd0, 0d4008000000000001 => 3fd5555500000000
            cvt.rzi.s32.f32 %r0, 0f7FC00000 => 0
            cvt.rzi.s64.f32 %rd0, 0f7FC00000 => 8000000000000000
            cvt.rzi.s32.f64 %r0, 0d7FF8000000000000 => 80000000
            cvt.rzi.s32.f32 %r0, 0f7F000000 => 7fffffff
            cvt.rzi.u32.f32 %r0, 0fBF800000 => 0
            cvt.rzi.u64.f32 %rd0, 0f7F000000 => ffffffffffffffff
            cvt.rzi.s8.f32 %r0, 0fFF000000 => ffffff80
            cvt.rni.s32.f32 %r0, 0f40200000 => 2
            cvt.rmi.f32.f32 %f0, 0fBF000000 => bf800000
            cvt.rpi.f32.f32 %f0, 0fBF000000 => 80000000
            cvt.s32.s8 %r0, 0x180 => ffffff80
            cvt.u16.s32 %r0, -1 => ffff
            cvt.s64.s32 %rd0, 0x80000000 => ffffffff80000000
            cvt.sat.u8.s32 %r0, 300 => ff
            cvt.rn.f32.s64 %f0, 0x4000004000000001 => 5e800001
            cvt.rn.f32.u64 %f0, -1 => 5f800000
            cvt.rz.f32.s32 %f0, 0x7fffffff => 4effffff
            cvt.rp.f32.f64 %f0, 0d3FF0000000000001 => 3f800001
            cvt.f64.f32 %fd0, 0f00000001 => 36a0000000000000
            cvt.ftz.f64.f32 %fd0, 0f00000001 => 0
            cvt.f32.f16 %f0, 0x8001 => b3800000
            cvt.rn.f16.f32 %r0, 0f3F801000 => 3c00
            cvt.rn.f16.f32 %r0, 0f477FF000 => 7c00
            """)
    void floats(String instructions, String expected) {
        assertThat(bits(instructions)).isEqualTo(expected);
    }

    @Test
    void approximationsAreOffButWithinTheirBounds() {
        assertOff("rcp.approx.f32 %f0, X", x -> 1 / x, 0x1p-23, 0);
        assertOff("rsqrt.approx.f32 %f0, X", x -> 1 / Math.sqrt(x), 0x1p-23, 0);
        assertOff("ex2.approx.f32 %f0, X", x -> Math.pow(2, x), 0x1p-22, 0);
        assertOff("div.full.f32 %f0, 0f40E00000, X", x -> 7 / x, 0x1p-22, 0);
        assertOff("lg2.approx.f32 %f0, X", x -> Math.log(x) / Math.log(2), 0, 0x1p-22);
        assertOff("sin.approx.f32 %f0, X", Math::sin, 0, 0x1p-21);
        assertOff("cos.approx.f32 %f0, X", Math::cos, 0, 0x1p-21);
    }

    private static void assertOff(String instruction, DoubleUnaryOperator exact, double relative, double absolute) {
        int misrounded = 0;
        for (int step = 1; step <= 40; step++) {
            float x = step * 0.0771f;
            String bits = bits(instruction.replace("X", "0f%08X".formatted(Float.floatToIntBits(x))));
            float result = Float.intBitsToFloat(Integer.parseUnsignedInt(bits, 16));
            double expected = exact.applyAsDouble(x);
            assertThat(Math.abs(result - expected))
                    .as("%s of %s", instruction, x)
                    .isLessThanOrEqualTo(relative * expected + absolute);
            if (result != (float) expected) misrounded++;
        }
        assertThat(misrounded).as(instruction).isPositive();
    }
}
