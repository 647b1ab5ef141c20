package dev.kernelsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.HostSpan;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every way of moving elements, against the same operation on a Java array. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public class BufferTest {
    private final Gpu gpu = open();
    private final Random random = new Random(1);

    protected Gpu open() {
        return TestDevices.open();
    }

    @AfterAll
    void close() {
        gpu.close();
    }

    @ParameterizedTest
    @EnumSource(ElementType.class)
    void randomRangesBehaveAsOnAnArray(ElementType type) {
        for (int length : new int[] {1, 7, 16, 1301}) {
            exercise(type.arrayType(), length, 120);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"BOOLEAN", "CHAR", "DOUBLE"})
    void rangesOfSeveralChunksDoToo(ElementType type) {
        exercise(type.arrayType(), 2_500_001 / type.bytes(), 12);
    }

    @Test
    void movesAnArrayOfManyChunks() {
        int[] data = random.ints(9_000_001).toArray();
        try (GpuBuffer<int[]> buffer = gpu.upload(data)) {
            assertThat(Arrays.mismatch(buffer.read(), data)).isEqualTo(-1);
        }
    }

    @Test
    void emptyBuffersWork() {
        try (GpuBuffer<byte[]> a = gpu.upload(new byte[0]);
                GpuBuffer<byte[]> b = gpu.allocate(byte[].class, 0)) {
            a.write(new byte[0]);
            a.fill((byte) 0);
            a.copyTo(b);
            assertThat(b.read()).isEmpty();
            assertThat(b.readAsync().join()).isEmpty();
        }
    }

    @Test
    void reusedMemoryShowsNoOldData() {
        for (int length = 1; length < 40; length++) {
            try (GpuBuffer<byte[]> old = gpu.allocate(byte[].class, 40 - length)) {
                old.fill((byte) -1);
            }
            try (GpuBuffer<byte[]> fresh = gpu.allocate(byte[].class, length)) {
                assertThat(fresh.read()).isEqualTo(new byte[length]);
            }
        }
    }

    @Test
    void uploadAndWriteHaveTakenTheirCopyOnReturn() {
        int[] data = {1, 2, 3};
        try (GpuBuffer<int[]> buffer = gpu.upload(data)) {
            data[0] = 4;
            buffer.write(1, data, 0, 1);
            data[0] = 5;
            assertThat(buffer.read()).containsExactly(1, 4, 3);
        }
    }

    @Test
    void fillKeepsTheSignOfZero() {
        try (GpuBuffer<float[]> buffer = gpu.allocate(float[].class, 3)) {
            buffer.fill(-0f);
            assertThat(Float.floatToRawIntBits(buffer.read()[2])).isEqualTo(Integer.MIN_VALUE);
        }
    }

    @Test
    void nioBuffersAreSourcesAndTargetsInTheirOwnByteOrder() {
        try (GpuBuffer<int[]> buffer = gpu.allocate(int[].class, 4)) {
            ByteBuffer bigEndian =
                    ByteBuffer.allocateDirect(12).putInt(9).putInt(1).putInt(2).position(4);
            buffer.write(0, bigEndian);
            buffer.write(2, IntBuffer.wrap(new int[] {3, 4}).asReadOnlyBuffer());
            ByteBuffer littleEndian = ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN);
            buffer.read(1, littleEndian);

            assertThat(buffer.read()).containsExactly(1, 2, 3, 4);
            assertThat(littleEndian.array()).containsExactly(2, 0, 0, 0, 3, 0, 0, 0);
            assertThat(bigEndian.remaining() + littleEndian.remaining()).isZero();
        }
    }

    private <A> void exercise(Class<A> type, int length, int steps) {
        A[] models = pair(type, length);
        try (GpuBuffer<A> first = gpu.allocate(type, length);
                GpuBuffer<A> second = gpu.allocate(type, length)) {
            List<GpuBuffer<A>> buffers = List.of(first, second);
            for (int step = 0; step < steps; step++) {
                int to = random.nextInt(2);
                int from = random.nextInt(2);
                int count = random.nextInt(length + 1) & (random.nextBoolean() ? -16 : -1);
                int offset = offset(length - count);
                int sourceOffset = offset(length - count);
                A data = randomArray(type, length);
                switch (step % 4) {
                    case 0, 1 -> {
                        buffers.get(to).write(offset, data, sourceOffset, count);
                        System.arraycopy(data, sourceOffset, models[to], offset, count);
                    }
                    case 2 -> {
                        buffers.get(from).copyTo(sourceOffset, buffers.get(to), offset, count);
                        System.arraycopy(models[from], sourceOffset, models[to], offset, count);
                    }
                    default -> {
                        Object value = Array.get(random.nextBoolean() ? data : newArray(type, 1), 0);
                        buffers.get(to).fill(offset, count, value);
                        IntStream.range(offset, offset + count).forEach(i -> Array.set(models[to], i, value));
                    }
                }
                A part = newArray(type, count);
                System.arraycopy(models[to], sourceOffset, part, 0, count);
                assertThat(Objects.deepEquals(buffers.get(to).read(sourceOffset, count), part))
                        .as("part, step %d", step)
                        .isTrue();
                assertThat(Objects.deepEquals(buffers.get(to).read(), models[to]))
                        .as("whole, step %d", step)
                        .isTrue();
            }
        }
    }

    /** Often the last offset, where the padding begins, and often a whole granule. */
    private int offset(int last) {
        return random.nextInt(4) == 0 ? last : random.nextInt(last + 1) & (random.nextBoolean() ? -16 : -1);
    }

    private <A> A randomArray(Class<A> type, int length) {
        ElementType element = ElementType.ofArray(type);
        byte[] bytes = new byte[length * element.bytes()];
        random.nextBytes(bytes);
        for (int i = 0; element == ElementType.BOOLEAN && i < length; i++) {
            bytes[i] &= 1;
        }
        A array = newArray(type, length);
        HostSpan.of(element, ByteBuffer.wrap(bytes)).copyTo(HostSpan.of(array));
        return array;
    }

    @SuppressWarnings("unchecked")
    private static <A> A[] pair(Class<A> type, int length) {
        return (A[]) Array.newInstance(type.getComponentType(), 2, length);
    }

    private static <A> A newArray(Class<A> type, int length) {
        return type.cast(Array.newInstance(type.getComponentType(), length));
    }
}
