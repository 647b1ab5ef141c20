package dev.kernelsmith.algorithms;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuInfo;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.standin.Machine;
import dev.kernelsmith.standin.StandIns;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.Arguments;

/** The devices and lengths that the tests cover. The property {@code conformance.devices} can list other devices. */
final class Cases {
    static final String DEVICES = "dev.kernelsmith.algorithms.Cases#devices";
    static final String KINDS = "dev.kernelsmith.algorithms.Cases#kinds";
    static final String KINDS_UNCHECKED = "dev.kernelsmith.algorithms.Cases#kindsUnchecked";

    private static final List<Gpu> OPEN = Stream.of(System.getProperty("conformance.devices", "software,jvm,checked")
                    .split(","))
            .map(name -> open(name.strip().toUpperCase(Locale.ROOT)))
            .toList();

    private Cases() {}

    static Gpu openStandIn(GpuOptions options) {
        StandIns.install(Machine.DEFAULT);
        try {
            return Gpu.open(options.withDevice(GpuOptions.Device.GPU).withBackend("CUDA"));
        } finally {
            StandIns.uninstall();
        }
    }

    /** CUDA emulates nothing. Of the other adapters, a software one comes first. */
    static Gpu openWithoutFeatures() {
        GpuInfo adapter = Gpu.adapters().stream()
                .filter(each -> !each.backend().equals("CUDA"))
                .min(Comparator.comparing(each -> each.device() != GpuOptions.Device.SOFTWARE))
                .orElseThrow();
        GpuOptions options = GpuOptions.defaults().withAdapter(adapter);
        return Gpu.open(options.withoutFeatures("f64", "i64", "subgroups"));
    }

    private static Gpu open(String name) {
        if (name.equals("SOFTWARE-BARE")) return openWithoutFeatures();
        if (name.equals("STAND-IN")) return openStandIn(GpuOptions.defaults());
        boolean isBackend = name.equals("CUDA") || name.equals("VULKAN");
        GpuOptions options = GpuOptions.defaults().withDevice(GpuOptions.Device.valueOf(isBackend ? "GPU" : name));
        return Gpu.open(isBackend ? options.withBackend(name) : options);
    }

    static List<Gpu> devices() {
        return OPEN;
    }

    static Stream<Arguments> kinds() {
        return OPEN.stream().flatMap(gpu -> Kind.ALL.stream().map(kind -> Arguments.of(gpu, kind)));
    }

    /** The checked device is too slow for long lists. */
    static Stream<Arguments> kindsUnchecked() {
        return kinds().filter(arguments -> !isChecked((Gpu) arguments.get()[0]));
    }

    /** Lengths around a tile's size, and one of several tiles. The checked device gets only those with a part of a tile. */
    static int[] around(Gpu gpu, int tile) {
        return isChecked(gpu) ? new int[] {0, 1, tile + 1} : new int[] {0, 1, tile - 1, tile, tile + 1, 3 * tile + 5};
    }

    /** Lavapipe takes seconds to compile each of the large kernels, so it gets only some of those that share a body, unless it is bare. */
    static boolean compilesSlowly(Gpu gpu) {
        return gpu.info().device() == GpuOptions.Device.SOFTWARE
                && !gpu.info().features().isEmpty();
    }

    static boolean isChecked(Gpu gpu) {
        return gpu.info().device() == GpuOptions.Device.CHECKED;
    }

    static int[] ints(int length) {
        return new SplittableRandom(length).ints(length).toArray();
    }

    static int[] ints(int length, int least, int bound) {
        return new SplittableRandom(length).ints(length, least, bound).toArray();
    }

    /** Small whole numbers, whose sums and products are exact in any order. */
    static float[] wholeFloats(int length, int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        return floats(length, i -> random.nextInt(-8, 9));
    }

    static float[] floats(int length, IntToDoubleFunction element) {
        float[] values = new float[length];
        for (int i = 0; i < length; i++) values[i] = (float) element.applyAsDouble(i);
        return values;
    }
}
