package dev.kernelsmith.examples.pipeline;

import dev.kernelsmith.algorithms.Floats;
import dev.kernelsmith.algorithms.Ints;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A picture on the device. Its steps only queue work: nothing waits, and no pixel comes back, before {@link #read}. */
final class DevicePicture implements AutoCloseable {
    private final Gpu gpu;
    private final FiltersGpu filters;
    private final Filters.Extent size;
    private final Grid plane;
    private final Grid pixels;
    private final List<GpuBuffer<float[]>> colours;
    private final GpuBuffer<float[]> scratch;
    private @Nullable GpuBuffer<float[]> alpha;

    DevicePicture(Gpu gpu, Channels picture) {
        this.gpu = gpu;
        filters = new FiltersGpu(gpu);
        size = picture.size();
        plane = Grid.of(size.width(), size.height());
        pixels = Grid.of(size.width() * size.height());
        colours = picture.colours().stream().map(gpu::upload).toList();
        alpha = picture.alpha().map(gpu::upload).orElse(null);
        scratch = gpu.allocate(float[].class, size.width() * size.height());
    }

    void blur(double sigma) {
        try (GpuBuffer<float[]> weights = gpu.upload(Filters.bell(sigma))) {
            weighByAlpha();
            if (alpha != null) blur(weights, alpha);
            for (GpuBuffer<float[]> colour : colours) {
                blur(weights, colour);
                if (alpha != null) filters.divide(pixels, alpha, colour);
            }
        }
    }

    private void blur(GpuBuffer<float[]> weights, GpuBuffer<float[]> channel) {
        filters.blur(plane, size, true, weights, channel, scratch);
        filters.blur(plane, size, false, weights, scratch, channel);
    }

    void sobel() {
        weighByAlpha();
        for (GpuBuffer<float[]> colour : colours) {
            filters.sobel(plane, size, colour, scratch);
            scratch.copyTo(colour);
        }
        if (alpha != null) {
            filters.sobel(plane, size, alpha, scratch);
            for (GpuBuffer<float[]> colour : colours) filters.raiseTo(pixels, scratch, colour);
            alpha.close();
            alpha = null;
        }
    }

    void equalise() {
        Ints ints = new Ints(gpu);
        GpuBuffer<float[]> brightness = scratch;
        try (GpuBuffer<float[]> brightest = gpu.allocate(float[].class, 1);
                GpuBuffer<int[]> levels = gpu.allocate(int[].class, brightness.length());
                GpuBuffer<int[]> darkest = gpu.allocate(int[].class, 1);
                GpuBuffer<int[]> counts = gpu.allocate(int[].class, Filters.TOP + 1)) {
            brightness.fill(0f);
            for (GpuBuffer<float[]> colour : colours) filters.raiseTo(pixels, colour, brightness);
            new Floats(gpu).max(brightness, brightest);
            filters.level(pixels, brightness, brightest, levels);
            if (alpha != null) filters.hide(pixels, alpha, levels);
            ints.min(levels, darkest);
            ints.histogram(levels, counts);
            ints.inclusiveScan(counts, counts);
            for (GpuBuffer<float[]> colour : colours) {
                filters.equalise(pixels, levels, darkest, counts, brightness, colour);
            }
        }
    }

    private void weighByAlpha() {
        if (alpha == null) return;
        for (GpuBuffer<float[]> colour : colours) filters.multiply(pixels, alpha, colour);
    }

    Channels read() {
        return new Channels(
                size,
                colours.stream().map(GpuBuffer::read).toList(),
                Optional.ofNullable(alpha).map(GpuBuffer::read));
    }

    @Override
    public void close() {
        colours.forEach(GpuBuffer::close);
        scratch.close();
        if (alpha != null) alpha.close();
    }
}
