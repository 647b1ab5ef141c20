package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.GpuOptions.Device;
import dev.kernelsmith.runtime.jwebgpu.JWebGpuBinding;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.Backend;
import dev.kernelsmith.runtime.webgpu.api.Binding;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import dev.kernelsmith.runtime.wgpu.WgpuBinding;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Finds the WebGPU adapter that the options and the system properties ask for. */
final class AdapterChoice {
    private static final String BACKEND_PROPERTY = "kernelsmith.backend";
    private static final String ADAPTER_PROPERTY = "kernelsmith.adapter";
    private static final String BINDING_PROPERTY = "kernelsmith.binding";
    private static final List<Binding> BINDINGS = List.of(WgpuBinding.INSTANCE, JWebGpuBinding.INSTANCE);
    private static final Comparator<Adapter> BEST_FIRST =
            Comparator.comparing(adapter -> adapter.capabilities().kind());

    private final String osName = System.getProperty("os.name", "");
    private final String wantedName = System.getProperty(ADAPTER_PROPERTY, "").strip();
    private final String wantedBinding =
            System.getProperty(BINDING_PROPERTY, "").strip();
    private final Binding binding = BINDINGS.stream()
            .filter(each ->
                    wantedBinding.isEmpty() ? each.isPresent() : each.name().equalsIgnoreCase(wantedBinding))
            .findFirst()
            .orElseGet(this::absentBinding);
    private final @Nullable Adapter given;
    private final Optional<Backend> backend;

    AdapterChoice(GpuOptions options) {
        given = options.adapter();
        backend = options.backend().or(AdapterChoice::backendByProperty);
    }

    static Device kindOf(Adapter adapter) {
        return adapter.capabilities().kind() == Capabilities.Kind.SOFTWARE ? Device.SOFTWARE : Device.GPU;
    }

    /** Whether the user has said something about the adapter, which rules out falling back on the JVM. */
    boolean isAskedFor() {
        return backend.isPresent() || !wantedName.isEmpty() || !wantedBinding.isEmpty();
    }

    /** The adapters of all back ends, best first. */
    List<Adapter> all() {

        return Backend.of(osName).stream()
                .flatMap(each -> binding.adapters(each).stream())
                .sorted(BEST_FIRST)
                .toList();
    }

    /** The best adapter of a kind. With no kind it is a real GPU, unless another was asked for by name. */
    Adapter choose(@Nullable Device kind) {
        if (given != null) {
            return given;
        }
        List<Backend> backends = backend.map(List::of).orElse(Backend.of(osName));
        if (!Backend.of(osName).containsAll(backends)) {
            throw new GpuException(
                    "There is no " + backends.get(0) + " on " + osName + ", which has " + Backend.of(osName) + ".");
        }
        if (!wantedName.isEmpty()) {
            return named(kind, backends);
        }
        Device wanted = kind == null ? Device.GPU : kind;
        List<Adapter> seen = new ArrayList<>();
        // A later back end is started only if need be: GL loads much, and has fewer features.
        for (Backend each : backends) {
            seen.addAll(binding.adapters(each));
            Optional<Adapter> best =
                    seen.stream().filter(adapter -> kindOf(adapter) == wanted).min(BEST_FIRST);
            if (best.isPresent()) {
                return best.get();
            }
        }
        throw new GpuException("There is no " + (wanted == Device.GPU ? "GPU" : "software adapter") + " on " + backends
                + ". " + describe(seen) + " " + advice(wanted, backends));
    }

    private Adapter named(@Nullable Device kind, List<Backend> backends) {
        List<Adapter> all = all();
        // Longer numbers are parts of names, such as 4090.
        boolean byIndex = wantedName.matches("[0-9]{1,2}");
        for (int index = 0; index < all.size(); index++) {
            Adapter adapter = all.get(index);
            String name = adapter.capabilities().name().toLowerCase(Locale.ROOT);
            if ((byIndex ? index == Integer.parseInt(wantedName) : name.contains(wantedName.toLowerCase(Locale.ROOT)))
                    && backends.contains(adapter.capabilities().backend())
                    && (kind == null || kind == kindOf(adapter))) {
                return adapter;
            }
        }
        throw new GpuException("-D" + ADAPTER_PROPERTY + "=" + wantedName + " matches no adapter"
                + (kind == null ? "" : " of the kind " + kind) + " on " + backends + ". " + describe(all));
    }

    private static String describe(List<Adapter> adapters) {
        return adapters.isEmpty()
                ? "No adapter was found."
                : adapters.stream()
                        .map(adapter ->
                                GpuInfo.of(adapter) + (kindOf(adapter) == Device.SOFTWARE ? ", in software" : ""))
                        .collect(Collectors.joining("; ", "Found: ", "."));
    }

    private String advice(Device wanted, List<Backend> backends) {
        if (!osName.startsWith("Linux")) {
            return wanted == Device.GPU
                    ? "Install the current driver of the GPU's vendor."
                    : "Install a software Vulkan driver such as lavapipe, or use the JVM device.";
        }
        if (!backends.contains(Backend.VULKAN)) {
            return "Install libEGL with a driver for OpenGL ES 3.1 (on Debian: libegl1, libegl-mesa0, libgl1-mesa-dri).";
        }
        return wanted == Device.GPU
                ? "Install the Vulkan loader (on Debian: libvulkan1) and the GPU's Vulkan driver: mesa-vulkan-drivers for"
                        + " AMD and Intel, or NVIDIA's own, which also needs libegl1."
                : "Install the Vulkan loader and lavapipe (on Debian: libvulkan1, mesa-vulkan-drivers).";
    }

    /** With no library at all, the usual binding is the one to say what is missing. */
    private Binding absentBinding() {
        if (wantedBinding.isEmpty()) {
            return WgpuBinding.INSTANCE;
        }
        throw new GpuException("The system property " + BINDING_PROPERTY + " must be wgpu-native or jwebgpu, not '"
                + wantedBinding + "'");
    }

    private static Optional<Backend> backendByProperty() {
        String name = System.getProperty(BACKEND_PROPERTY, "").strip();
        Optional<Backend> named = Backend.named(name);
        if (named.isEmpty() && !name.isEmpty()) {
            throw new GpuException("The system property " + BACKEND_PROPERTY
                    + " must be vulkan, metal, dx12 or gl, not '" + name + "'");
        }
        return named;
    }
}
