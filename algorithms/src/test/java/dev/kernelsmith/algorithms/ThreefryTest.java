package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.intrinsic.Int2;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.Grid;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ThreefryTest {
    @Kernel
    static void draw(@GlobalId int i, int seed, int[] bits, float[] uniform) {
        bits[i] = Threefry.bits(seed, i, 0);
        uniform[i] = Threefry.uniform(seed, i, -i);
    }

    /** This kernel is compiled as a user's is, against the library's class files. */
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aKernelGetsTheNumbersOfPlainJava(Gpu gpu) {
        int[] bits = new int[1000];
        float[] uniform = new float[bits.length];
        new ThreefryTestGpu(gpu).draw(Grid.of(bits.length), -7, bits, uniform);
        assertThat(bits)
                .isEqualTo(IntStream.range(0, bits.length)
                        .map(i -> Threefry.bits(-7, i, 0))
                        .toArray());
        assertThat(uniform).isEqualTo(Cases.floats(bits.length, i -> Threefry.uniform(-7, i, -i)));
    }

    /** The known answers that the generator's authors publish. */
    @Test
    void itIsThreefry() {
        assertThat(Threefry.block(new Int2(0, 0), new Int2(0, 0))).isEqualTo(new Int2(0x6B200159, 0x99BA4EFE));
        assertThat(Threefry.block(new Int2(-1, -1), new Int2(-1, -1))).isEqualTo(new Int2(0x1CB996FC, 0xBB002BE7));
        assertThat(Threefry.block(new Int2(0x13198A2E, 0x03707344), new Int2(0x243F6A88, 0x85A308D3)))
                .isEqualTo(new Int2(0xC4923A9C, 0x483DF7A0));
    }

    @Test
    void uniformNumbersFillTheUnitIntervalEvenly() {
        int[] tenths = new int[10];
        for (int i = 0; i < 100_000; i++) tenths[(int) (10.0 * Threefry.uniform(7, i % 100, i / 100))]++;
        assertThat(IntStream.of(tenths)).allMatch(count -> count > 9600 && count < 10_400);
    }
}
