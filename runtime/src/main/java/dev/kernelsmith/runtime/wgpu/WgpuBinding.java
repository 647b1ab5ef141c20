package dev.kernelsmith.runtime.wgpu;

import com.sun.jna.Pointer;
import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.Binding;
import java.io.File;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** wgpu-native, as packed in this jar. */
public final class WgpuBinding implements Binding {
    public static final WgpuBinding INSTANCE = new WgpuBinding();

    private static final int INSTANCE_EXTRAS = 0x30006;
    /** They add a check to each indirect dispatch, which on DX12 also supplies {@code num_workgroups}. */
    private static final long DEFAULT_FLAGS = 0;

    private static final long DISCARD_LABELS = 4;
    private static final int FXC = 1;
    private static final int DXC = 2;

    /** Kept for the life of the process, since vendors' drivers do not all survive being unloaded. */
    private final Map<Backend, List<Adapter>> adapters = new EnumMap<>(Backend.class);

    private WgpuBinding() {}

    @Override
    public boolean isPresent() {
        return Library.isPresent();
    }

    @Override
    public String name() {
        return "wgpu-native";
    }

    @Override
    public synchronized List<Adapter> adapters(Backend backend) {
        return adapters.computeIfAbsent(backend, unused -> Library.whileLinked(() -> enumerate(backend)));
    }

    private static List<Adapter> enumerate(Backend backend) {
        if (backend != Backend.DX12) {
            return enumerate(backend, null);
        }
        return Dxc.adapters(
                System.getProperty(Dxc.PROPERTY, "").strip(),
                System.getProperty("java.library.path", ""),
                dxc -> enumerate(backend, dxc));
    }

    static List<Adapter> enumerate(Backend backend, @Nullable File dxc) {
        long flag = switch (backend) {
            case VULKAN -> 1;
            case GL -> 2;
            case METAL -> 4;
            case DX12 -> 8;
            case CUDA -> throw new IllegalArgumentException("WebGPU does not run on CUDA");
        };
        try (Structs structs = new Structs()) {
            long extras = structs.struct()
                    .chain(INSTANCE_EXTRAS)
                    .u64(flag)
                    .u64(backend == Backend.DX12 ? DEFAULT_FLAGS : DISCARD_LABELS)
                    .u32(dxc == null ? FXC : DXC)
                    .u32(0) // GL's version
                    .u32(0) // GL's fences
                    .string(dxc == null ? "" : dxc.getPath())
                    .zeros(3) // Shader model 6.0, which has longs and subgroups, and no limits on memory
                    .address();
            LongSupplier create = () -> Wgpu.wgpuCreateInstance(
                    structs.struct().u64(extras).zeros(3).address());
            // The devices of one GL instance share a lock, which another class loader's would not take.
            long instance = backend == Backend.GL
                    ? create.getAsLong()
                    : Leftovers.handle("wgpu-" + Library.identity() + "-" + flag + (dxc == null ? "" : dxc), create);
            long options = structs.struct().u64(0).u64(flag).address();
            long count = Wgpu.wgpuInstanceEnumerateAdapters(instance, options, 0);
            // The second call takes no capacity, so it gets room for an adapter that has just been plugged in.
            Pointer handles = structs.allocate((count + 16) * Long.BYTES);
            count = Wgpu.wgpuInstanceEnumerateAdapters(instance, options, Pointer.nativeValue(handles));
            return Arrays.stream(handles.getLongArray(0, (int) count))
                    .<Adapter>mapToObj(
                            handle -> new WgpuAdapter(handle, backend, backend == Backend.DX12 && dxc == null))
                    .toList();
        }
    }
}
