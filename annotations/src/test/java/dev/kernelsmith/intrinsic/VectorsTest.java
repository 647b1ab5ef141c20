package dev.kernelsmith.intrinsic;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class VectorsTest {
    @Test
    void arithmeticIsByComponent() {
        Float2 f2 = new Float2(3, 4);
        assertThat(f2.times(f2).plus(f2.times(10)).minus(f2)).isEqualTo(new Float2(36, 52));
        Float3 f3 = new Float3(2, 3, 6);
        assertThat(f3.times(f3).plus(f3.times(10)).minus(f3)).isEqualTo(new Float3(22, 36, 90));
        Float4 f4 = new Float4(2, 4, 5, 6);
        assertThat(f4.times(f4).plus(f4.times(10)).minus(f4)).isEqualTo(new Float4(22, 52, 70, 90));
        assertThat(new float[] {f2.length(), f3.length(), f4.length()}).containsExactly(5, 7, 9);

        Int2 i2 = new Int2(3, 4);
        assertThat(i2.times(i2).plus(i2.times(10)).minus(i2)).isEqualTo(new Int2(36, 52));
        Int3 i3 = new Int3(2, 3, 6);
        assertThat(i3.times(i3).plus(i3.times(10)).minus(i3)).isEqualTo(new Int3(22, 36, 90));
        Int4 i4 = new Int4(2, 4, 5, 6);
        assertThat(i4.times(i4).plus(i4.times(10)).minus(i4)).isEqualTo(new Int4(22, 52, 70, 90));
        assertThat(new int[] {i2.dot(i2), i3.dot(i3), i4.dot(i4)}).containsExactly(25, 49, 81);
    }

    @Test
    void theCrossProductIsRightHanded() {
        assertThat(new Float3(1, 2, 3).cross(new Float3(4, 5, 7))).isEqualTo(new Float3(-1, 5, -3));
    }

    @Test
    void loadsAndStoresAreAtAnyElementIndex() {
        float[] floats = {0, 1, 2, 3, 4, 5};
        Float4.load(floats, 1).store(floats, 2);
        assertThat(floats).containsExactly(0, 1, 1, 2, 3, 4);
        int[] ints = {0, 1, 2, 3, 4, 5};
        Int4.load(ints, 1).store(ints, 2);
        assertThat(ints).containsExactly(0, 1, 1, 2, 3, 4);
    }
}
