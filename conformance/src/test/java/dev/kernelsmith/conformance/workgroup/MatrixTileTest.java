package dev.kernelsmith.conformance.workgroup;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.conformance.harness.BothFrontEnds;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.WithAndWithoutSubgroups;
import dev.kernelsmith.intrinsic.BFloat16;
import dev.kernelsmith.intrinsic.Half;
import dev.kernelsmith.intrinsic.MatrixTile;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Products of small whole numbers are exact in any order, so tensor cores too must give these bits. */
public class MatrixTileTest {
    @AutoClose
    private static final BothFrontEnds KERNELS = new BothFrontEnds(MatrixTileTest.class);

    private static final short ONE = Half.fromFloat(1);

    /** Copies rows of this length, and leaves the rest of the shared rows as they are. */
    public static void stage(short[] from, int length, short[][] to, int lane, int lanes) {
        for (int i = lane; i < to.length * length; i += lanes) to[i / length][i % length] = from[i];
    }

    /** It adds, so an element with two owners would show. */
    public static void put(float[][] sums, int columns, float[] c) {
        for (int i = 0; i < sums.length; i++) {
            for (int j = 0; j < sums[i].length; j++)
                c[MatrixTile.row(i) * columns + MatrixTile.column(j)] += sums[i][j];
        }
    }

    @Kernel(workgroupSize = 32)
    public static void smallest(
            @LocalId int lane,
            @Shared({16, 16}) short[][] left,
            @Shared({16, 16}) short[][] right,
            short[] a,
            short[] b,
            float[] c) {
        stage(a, 16, left, lane, 32);
        stage(b, 16, right, lane, 32);
        Workgroup.barrier();
        float[][] sums = new float[2][4];
        MatrixTile.addHalves(left, right, sums);
        put(sums, 16, c);
    }

    /** A tile of 64 rows and 96 columns, from three warps across and two down. The padding is NaN. */
    @Kernel(workgroupSize = {96, 2})
    public static void padded(
            @LocalId int x,
            @LocalId(Axis.Y) int y,
            @Shared({2, 64, 24}) short[][][] left,
            @Shared({2, 16, 104}) short[][][] right,
            int which,
            short[] a,
            short[] b,
            float[] c) {
        int lane = y * 96 + x;
        if (lane < 64) Arrays.fill(left[which][lane], (short) -1);
        if (lane < 16) Arrays.fill(right[which][lane], (short) -1);
        Workgroup.barrier();
        stage(a, 16, left[which], lane, 192);
        stage(b, 96, right[which], lane, 192);
        Workgroup.barrier();
        float[][][] sums = new float[2][4][8];
        for (int i = 0; i < 4; i++) Arrays.fill(sums[lane % 2][i], 5);
        MatrixTile.addBFloat16(left[which], right[which], sums[lane % 2]);
        put(sums[lane % 2], 96, c);
    }

    /** One array is both factors, and is read plainly too. Its lower half keeps its zeros. */
    @Kernel(workgroupSize = 32)
    public static void squares(
            @LocalId int lane, @Shared({16, 16}) short[][] both, int times, short[] a, float[] c, short[] seen) {
        for (int i = lane; i < 128; i += 32) both[i / 16][i % 16] = a[i];
        Workgroup.barrier();
        float[][] sums = new float[2][4];
        for (int pass = 0; pass < times; pass++) MatrixTile.addHalves(both, both, sums);
        put(sums, 16, c);
        seen[lane] = both[lane / 16 + 2][lane % 16];
    }

    @Kernel(workgroupSize = 32, exactFloats = true)
    public static void exact(
            @LocalId int lane,
            @Shared({16, 16}) short[][] left,
            @Shared({16, 16}) short[][] right,
            short[] a,
            short[] b,
            float[] c) {
        smallest(lane, left, right, a, b, c);
    }

    @Kernel(workgroupSize = 32)
    public static void pastTheGrid(
            @GlobalId int i, @LocalId int lane, @Shared({16, 16}) short[][] ones, float[] out, float[] byLane) {
        if (lane < 16) Arrays.fill(ones[lane], ONE);
        Workgroup.barrier();
        float[][] sums = new float[2][4];
        out[i] = firstSum(ones, sums);
        byLane[lane] = sums[1][3];
    }

    private static float firstSum(short[][] both, float[][] sums) {
        MatrixTile.addHalves(both, both, sums);
        return sums[0][0];
    }

    @Kernel(workgroupSize = 64)
    public static void faulting(
            @LocalId int lane, @Shared({2, 16, 32}) short[][][] both, int which, short[] a, float[] c) {
        both[0][lane / 32][lane % 32] = a[lane];
        Workgroup.barrier();
        float[][] sums = new float[2][4];
        MatrixTile.addHalves(both[0], both[which], sums);
        put(sums, 32, c);
    }

    @WithAndWithoutSubgroups
    void oneWarpMultipliesHalves(Device device) {
        float[] a = wholeNumbers(256, 1);
        float[] b = wholeNumbers(256, 2);
        for (KernelMethod kernel : KERNELS.of("smallest", device)) {
            float[] c = new float[256];
            kernel.launchWithArrays(device.gpu(), Extent.of(32), new Object[] {halves(a), halves(b), c});
            assertThat(c).isEqualTo(product(a, b, 16, 0));
        }
    }

    @OnEveryDevice
    void severalWarpsAddBFloat16ToTheirSums(Device device) {
        float[] a = wholeNumbers(64 * 16, 3);
        float[] b = wholeNumbers(16 * 96, 4);
        // Far outside the range of halves.
        for (int i = 0; i < a.length; i++) a[i] *= 0x1p60f;
        for (int i = 0; i < b.length; i++) b[i] *= 0x1p-60f;
        float[] c = new float[64 * 96];
        kernels(device).padded(Grid.workgroups(1, 1), 1, bfloats(a), bfloats(b), c);
        assertThat(c).isEqualTo(product(a, b, 16, 5));
    }

    @OnEveryDevice
    void theSharedArrayIsAnOrdinaryOne(Device device) {
        float[] a = Arrays.copyOf(wholeNumbers(128, 5), 256);
        float[] c = new float[256];
        short[] seen = new short[32];
        kernels(device).squares(Grid.of(32), 3, halves(a), c, seen);
        float[] thrice = a.clone();
        for (int i = 0; i < a.length; i++) thrice[i] *= 3;
        assertThat(c).isEqualTo(product(thrice, a, 16, 0));
        assertThat(seen).isEqualTo(Arrays.copyOfRange(halves(a), 32, 64));
    }

    @OnEveryDevice
    void specialValuesReachTheirOwnRows(Device device) {
        float[] a = new float[256];
        a[0] = Float.NaN;
        a[16 + 3] = Float.NEGATIVE_INFINITY;
        a[32 + 9] = 0x1p-24f;
        a[48 + 15] = 65_504;
        float[] b = new float[256];
        Arrays.fill(b, 65_504);
        b[3 * 16] = 0;
        float[] c = new float[256];
        kernels(device).smallest(Grid.of(32), halves(a), halves(b), c);
        assertThat(c).isEqualTo(product(a, b, 16, 0));
    }

    @OnEveryDevice
    void exactFloatsAddsInJavasOrder(Device device) {
        SplittableRandom random = new SplittableRandom(6);
        float[][] factors = new float[2][256];
        for (float[] factor : factors) {
            for (int i = 0; i < 256; i++) factor[i] = Half.toFloat(Half.fromFloat((float) random.nextGaussian()));
        }
        float[] c = new float[256];
        kernels(device).exact(Grid.of(32), halves(factors[0]), halves(factors[1]), c);
        assertThat(c).isEqualTo(product(factors[0], factors[1], 16, 0));
    }

    @OnEveryDevice
    void invocationsPastTheGridTakePart(Device device) {
        float[] out = new float[4];
        float[] byLane = new float[32];
        kernels(device).pastTheGrid(Grid.of(3), out, byLane);
        assertThat(out).containsExactly(16, 16, 16, 0);
        assertThat(byLane).containsOnly(16);
    }

    @OnEveryDevice
    void aFaultBeforeTheProductIsReported(Device device) {
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels(device).faulting(Grid.of(64), 1, new short[45], new float[512]))
                .withMessageContaining("length 45");
        assertThatExceptionOfType(KernelFaultException.class)
                .isThrownBy(() -> kernels(device).faulting(Grid.of(64), 2, new short[64], new float[512]))
                .withMessageContaining("length 2");
    }

    @Test
    void itNeedsALaunch() {
        assertThatIllegalStateException().isThrownBy(() -> MatrixTile.row(0)).withMessageStartingWith("MatrixTile");
        assertThatIllegalStateException()
                .isThrownBy(() -> MatrixTile.addHalves(new short[16][16], new short[16][16], new float[2][4]))
                .withMessageContaining("generated launcher");
    }

    private static MatrixTileTestGpu kernels(Device device) {
        return new MatrixTileTestGpu(device.gpu());
    }

    private static float[] wholeNumbers(int length, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        float[] values = new float[length];
        for (int i = 0; i < length; i++) values[i] = random.nextInt(-100, 101);
        return values;
    }

    private static short[] halves(float[] values) {
        short[] bits = new short[values.length];
        for (int i = 0; i < bits.length; i++) bits[i] = Half.fromFloat(values[i]);
        return bits;
    }

    private static short[] bfloats(float[] values) {
        short[] bits = new short[values.length];
        for (int i = 0; i < bits.length; i++) bits[i] = BFloat16.fromFloat(values[i]);
        return bits;
    }

    private static float[] product(float[] a, float[] b, int depth, float start) {
        int columns = b.length / depth;
        float[] c = new float[a.length / depth * columns];
        for (int i = 0; i < c.length; i++) {
            c[i] = start;
            for (int k = 0; k < depth; k++) c[i] += a[i / columns * depth + k] * b[k * columns + i % columns];
        }
        return c;
    }
}
