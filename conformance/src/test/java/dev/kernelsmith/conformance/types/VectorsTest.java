package dev.kernelsmith.conformance.types;

import static dev.kernelsmith.conformance.harness.Inputs.SLOTS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelTable;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.intrinsic.Float2;
import dev.kernelsmith.intrinsic.Float3;
import dev.kernelsmith.intrinsic.Float4;
import dev.kernelsmith.intrinsic.Int2;
import dev.kernelsmith.intrinsic.Int3;
import dev.kernelsmith.intrinsic.Int4;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.Grid;

/** The vector types, and loads and stores of four adjacent elements. */
class VectorsTest extends KernelTable {
    @Kernel
    static void floatVectors(@GlobalId int i, Float2[] p, Float3[] q, Float3[] r, Float4[] s, float[] out) {
        out[i] = p[i].dot(p[i].times(2))
                + q[i].dot(r[i])
                + s[i].dot(s[i])
                + (int) (new Float2(3 * i, 4 * i).length() + 0.5f);
        p[i] = p[i].minus(new Float2(q[i].z(), s[i].w()));
        q[i] = q[i].cross(r[i]).plus(r[i]);
        s[i] = s[i].times(s[i]);
    }

    @Kernel
    static void intVectorsWrap(@GlobalId int i, Int2[] a, Int3[] b, Int4[] c, Int4 offset, int[] out) {
        out[i] = a[i].dot(a[i]) + b[i].dot(b[i].times(3)) + c[i].dot(offset);
        a[i] = a[i].times(a[i]);
        b[i] = b[i].minus(new Int3(1, i, a[i].y()));
        c[i] = c[i].plus(offset);
    }

    @Kernel
    static void alignedLoadsAndStores(@GlobalId int i, float[] out, int[] outInts) {
        Float4.load(out, 4 * i).times(2).store(out, 4 * i);
        Int4.load(outInts, i * SLOTS + 4).plus(new Int4(1, 2, 3, i)).store(outInts, i * SLOTS);
    }

    @Kernel
    static void unalignedAndBesidePlainAccess(@GlobalId int i, float[] x, float[] out) {
        int o = i * SLOTS;
        Float4.load(x, Math.min(i, x.length - 4)).store(out, o + i % 7);
        out[o + 5] += 1;
        Float4.load(out, o + 3).store(out, o + 4);
    }

    @Kernel
    static void inLocalArrays(@GlobalId int i, int[] out) {
        int[] cells = {1, 2, 3, 4, 5, 6, i};
        Int4.load(cells, i % 4).store(cells, 1);
        Int4.load(cells, 2).store(out, 4 * i);
    }

    @Kernel
    @Faults("index 961 is out of bounds for x of length 961")
    static void lastLoadIsPartlyOutside(@GlobalId int i, float[] x, float[] out) {
        if (i <= 240) out[i] = Float4.load(x, 4 * i).x();
    }

    @Kernel
    @Faults("index -1 is out of bounds for y of length 961")
    static void firstStoreIsPartlyOutside(@GlobalId int i, int[] y) {
        if (i < 100) new Int4(1, 2, 3, 4).store(y, 4 * i - 1);
    }

    static final class Padded {
        @Kernel(workgroupSize = 8)
        static void shares(@GlobalId int i, @Pad(100) int[] x, int[] out) {
            Int4 v = Int4.load(x, 4 * i);
            v.times(Workgroup.max(v.w())).store(out, 4 * i);
        }
    }

    @OnEveryDevice
    void eachElementIsPaddedAndAStoreIsGuarded(Device device) {
        int[] out = new int[12];
        new VectorsTest_PaddedGpu(device.gpu()).shares(Grid.of(2), new int[] {1, 2, 3, 4, 5, 6}, out);
        assertThat(out).containsExactly(100, 200, 300, 400, 500, 600, 10000, 10000, 0, 0, 0, 0);
    }
}
