package dev.kernelsmith.spark;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.runtime.Grid;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;

/** The code that docs/spark.md quotes. */
final class Examples {
    private Examples() {}

    static JavaRDD<Point> scaled(JavaRDD<Point> points) {
        JavaRDD<Point> scaled = points.mapPartitions(GpuBatches.of(65_536, (gpu, batch) -> {
            Point[] array = batch.toArray(new Point[0]);
            new GeometryGpu(gpu).scale(Grid.of(array.length), 2f, array);
            return Arrays.asList(array);
        }));
        return scaled;
    }

    static Dataset<Integer> painted(JavaSparkContext spark, Dataset<Integer> codes, int[] colours) {
        Broadcast<int[]> palette = spark.broadcast(colours);
        GpuBatches<Integer, Integer> paint =
                GpuBatches.withState(65_536, gpu -> gpu.upload(palette.value()), (gpu, table, batch) -> {
                    try (var values = gpu.upload(batch.stream().mapToInt(v -> v).toArray())) {
                        new PaletteGpu(gpu).lookUp(Grid.of(batch.size()), table, values);
                        return Arrays.stream(values.read()).boxed().toList();
                    }
                });
        Dataset<Integer> painted = codes.mapPartitions(paint, Encoders.INT());
        return painted;
    }
}

record Point(float x, float y) implements Serializable {}

final class Geometry {
    @Kernel
    static void scale(@GlobalId int i, float factor, Point[] points) {
        points[i] = new Point(factor * points[i].x(), factor * points[i].y());
    }
}

final class Palette {
    @Kernel
    static void lookUp(@GlobalId int i, int[] table, int[] values) {
        values[i] = table[values[i]];
    }
}
