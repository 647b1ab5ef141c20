package dev.kernelsmith.algorithms;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Lets one test, written in doubles, cover buffers of floats too.
 *
 * @param roundOff the largest relative error of one rounding
 */
record NumberType<A>(
        Class<A> type,
        double roundOff,
        BiFunction<Gpu, double[], GpuBuffer<A>> uploader,
        Function<A, double[]> widener) {
    static final NumberType<float[]> FLOATS = new NumberType<>(
            float[].class,
            0x1p-24,
            (gpu, values) -> gpu.upload(Cases.floats(values.length, i -> values[i])),
            values -> IntStream.range(0, values.length)
                    .mapToDouble(i -> values[i])
                    .toArray());
    static final NumberType<double[]> DOUBLES =
            new NumberType<>(double[].class, 0x1p-53, Gpu::upload, values -> values);

    /** {@return those that the device can compute with} */
    static List<NumberType<?>> on(Gpu gpu) {
        return gpu.info().features().containsAll(List.of("f64", "i64")) ? List.of(FLOATS, DOUBLES) : List.of(FLOATS);
    }

    GpuBuffer<A> upload(Gpu gpu, double[] values) {
        return uploader.apply(gpu, values);
    }

    double[] read(GpuBuffer<A> buffer) {
        return widener.apply(buffer.read());
    }

    @Override
    public String toString() {
        return type.getSimpleName();
    }
}
