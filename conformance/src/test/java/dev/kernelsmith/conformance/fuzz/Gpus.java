package dev.kernelsmith.conformance.fuzz;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** The devices of one thread. Opening one is slow and a driver allows only so many, so the last few stay open. */
final class Gpus implements AutoCloseable {
    private static final int MOST_OF_A_KIND = 2;

    /** Closing a device frees its pipelines. */
    private static final int MOST_USES = 500;

    private final Map<Device, Gpu> open = new LinkedHashMap<>(16, 0.75f, true);
    private final Consumer<Gpu> onOpen;
    private int uses;

    Gpus() {
        this(gpu -> {});
    }

    Gpus(Consumer<Gpu> onOpen) {
        this.onOpen = onOpen;
    }

    Gpu get(Device device) {
        if (++uses % MOST_USES == 0) close();
        List<Device> ofItsKind = open.keySet().stream()
                .filter(other -> other.kind() == device.kind())
                .toList();
        if (ofItsKind.size() == MOST_OF_A_KIND && !ofItsKind.contains(device)) {
            open.remove(ofItsKind.get(0)).close();
        }
        return open.computeIfAbsent(device, closed -> {
            Gpu gpu = closed.open();
            onOpen.accept(gpu);
            return gpu;
        });
    }

    /** Whether none is lost, or busy for good. */
    boolean allWork() {
        try {
            return open.values().stream().allMatch(gpu -> {
                gpu.upload(new int[1]).close();
                return gpu.finish(Duration.ofSeconds(10));
            });
        } catch (GpuException lost) {
            return false;
        }
    }

    @Override
    public void close() {
        open.values().forEach(Gpu::close);
        open.clear();
    }
}
