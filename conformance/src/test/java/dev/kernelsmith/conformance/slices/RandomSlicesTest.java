package dev.kernelsmith.conformance.slices;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.OnEveryDevice;
import dev.kernelsmith.conformance.harness.OnTranslatedCode;
import dev.kernelsmith.conformance.slices.Parts.Cell;
import dev.kernelsmith.conformance.slices.Parts.Colour;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.GpuGraph;
import dev.kernelsmith.runtime.Grid;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** Random commands on random slices of one buffer leave it as the same steps leave a Java array. */
class RandomSlicesTest {
    private static final int LENGTH = 601;
    private static final int STEPS = 40;

    private interface Launcher<A> {
        void launch(PartsGpu parts, Grid grid, GpuBuffer<A> x, GpuBuffer<A> y);
    }

    private interface Invocation<A> {
        void run(int i, A x, A y);
    }

    /** @param element makes an outermost element */
    private record Kind<A>(Class<A> type, Function<Random, Object> element, Launcher<A> launcher, Invocation<A> java) {
        A array(Random random, int length) {
            Object array = Array.newInstance(type.getComponentType(), length);
            for (int i = 0; i < length; i++) Array.set(array, i, element.apply(random));
            return type.cast(array);
        }

        A copyOf(A array, int offset, int length) {
            Object part = Array.newInstance(type.getComponentType(), length);
            for (int i = 0; i < length; i++) {
                Object each = Array.get(array, offset + i);
                Array.set(part, i, each instanceof byte[] row ? row.clone() : each);
            }
            return type.cast(part);
        }
    }

    private static final List<Kind<?>> KINDS = List.of(
            new Kind<>(byte[].class, r -> (byte) r.nextInt(), PartsGpu::bytes, Parts::bytes),
            new Kind<>(boolean[].class, Random::nextBoolean, PartsGpu::booleans, Parts::booleans),
            new Kind<>(short[].class, r -> (short) r.nextInt(), PartsGpu::shorts, Parts::shorts),
            new Kind<>(int[].class, Random::nextInt, PartsGpu::ints, Parts::ints),
            new Kind<>(Colour[].class, RandomSlicesTest::colour, PartsGpu::colours, Parts::colours),
            new Kind<>(
                    Cell[].class, r -> new Cell(r.nextInt(), colour(r), r.nextInt(99)), PartsGpu::cells, Parts::cells),
            new Kind<>(
                    byte[][].class,
                    r -> new byte[] {(byte) r.nextInt(), 1, (byte) r.nextInt()},
                    PartsGpu::rows,
                    Parts::rows));

    private static Colour colour(Random random) {
        return Colour.values()[random.nextInt(3)];
    }

    @OnEveryDevice
    void everyKindOfElement(Device device) {
        KINDS.forEach(kind -> new Trial<>(device, kind).run());
    }

    @OnEveryDevice
    void longs(Device device) {
        new Trial<>(device, new Kind<>(long[].class, Random::nextLong, PartsGpu::longs, Parts::longs)).run();
    }

    /** Those variants store whole words and vectors. */
    @OnTranslatedCode
    void theVariantsForLargeGrids(Device device) {
        KINDS.subList(0, 4).forEach(kind -> new Trial<>(device.in(Device.Mode.AS_FOR_LARGE_GRIDS), kind).run());
    }

    private static final class Trial<A> {
        private final Random random = new Random(15);
        private final Gpu gpu;
        private final Kind<A> kind;
        private final A expected;
        private final GpuBuffer<A> buffer;

        Trial(Device device, Kind<A> kind) {
            this.kind = kind;
            gpu = device.gpu();
            expected = kind.array(random, LENGTH);
            buffer = expected instanceof byte[][] rows
                    ? gpu.allocate(kind.type(), LENGTH, rows[0].length)
                    : gpu.allocate(kind.type(), LENGTH);
            buffer.write(expected);
        }

        void run() {
            try (buffer) {
                for (int step = 0; step < STEPS; step++) {
                    int length = random.nextInt(3) == 0 ? 16 * random.nextInt(5) : random.nextInt(70);
                    int from = offset(length);
                    int to = random.nextInt(8) == 0 ? from : offset(length);
                    switch (step % 8) {
                        case 0 -> write(to, length);
                        case 1 -> copy(from, to, length);
                        case 2 -> fill(to, length);
                        default -> launch(from, to, length, step % 8 == 7);
                    }
                    String what = "%s, step %d: %d elements from %d to %d".formatted(buffer, step, length, from, to);
                    assertThat(slice(from, length).readAsync().join())
                            .as(what)
                            .isEqualTo(kind.copyOf(expected, from, length));
                    assertThat(buffer.read()).as(what).isEqualTo(expected);
                }
            }
        }

        /** Offsets that every device binds in place are as likely as others. */
        private int offset(int length) {
            return switch (random.nextInt(6)) {
                case 0, 1, 2 -> 256 * random.nextInt(3);
                case 3 -> LENGTH - length;
                default -> random.nextInt(LENGTH - length + 1);
            };
        }

        private GpuBuffer<A> slice(int offset, int length) {
            int outer = random.nextInt(offset + 1);
            return buffer.slice(outer, LENGTH - outer).slice(offset - outer, length);
        }

        private void write(int to, int length) {
            A values = kind.array(random, length);
            slice(to, length).write(values);
            System.arraycopy(values, 0, expected, to, length);
        }

        private void copy(int from, int to, int length) {
            slice(from, length).copyTo(slice(to, length));
            System.arraycopy(kind.copyOf(expected, from, length), 0, expected, to, length);
        }

        private void fill(int to, int length) {
            Object value = kind.element().apply(random);
            slice(to, length).fill(value instanceof byte[] row ? row[0] : value);
            for (int i = to; i < to + length; i++) {
                Array.set(expected, i, value instanceof byte[] row ? new byte[] {row[0], row[0], row[0]} : value);
            }
        }

        private void launch(int from, int to, int length, boolean inGraph) {
            int invocations = random.nextBoolean() ? length : random.nextInt(length + 1);
            int source = Math.abs(from - to) < length ? to : from;
            Runnable call = () -> kind.launcher()
                    .launch(new PartsGpu(gpu), Grid.of(invocations), slice(source, length), slice(to, length));
            // A graph is joined at its second launch.
            int times = inGraph ? 3 : 1;
            if (inGraph) {
                try (GpuGraph graph = gpu.capture(call)) {
                    for (int n = 0; n < times; n++) graph.launch();
                }
            } else {
                call.run();
            }
            A y = kind.copyOf(expected, to, length);
            A x = source == to ? y : kind.copyOf(expected, source, length);
            for (int n = 0; n < times * invocations; n++) kind.java().run(n % invocations, x, y);
            System.arraycopy(y, 0, expected, to, length);
        }
    }
}
