package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The bind groups of recent launches. Guarded by the device's lock. */
final class BindGroups {
    private static final int CAPACITY = 1024;

    private final Map<Key, BindGroup> groups = new LinkedHashMap<>(16, 0.75f, true);

    private record Key(CompiledVariant compiled, List<Bindable> buffers) {
        boolean uses(Buffer buffer) {
            for (Bindable bound : buffers) {
                if (Bindable.bufferOf(bound).equals(buffer)) {
                    return true;
                }
            }
            return false;
        }
    }

    BindGroup get(CompiledVariant compiled, List<Bindable> buffers) {
        Key key = new Key(compiled, buffers);
        BindGroup group = groups.get(key);
        if (group == null) {
            if (groups.size() == CAPACITY) {
                Iterator<BindGroup> leastRecent = groups.values().iterator();
                leastRecent.next().release();
                leastRecent.remove();
            }
            group = compiled.pipeline().bind(buffers);
            groups.put(new Key(compiled, List.copyOf(buffers)), group);
        }
        return group;
    }

    /** Releases the groups that would keep a buffer's memory. */
    void forget(Buffer buffer) {
        for (Iterator<Map.Entry<Key, BindGroup>> all = groups.entrySet().iterator(); all.hasNext(); ) {
            Map.Entry<Key, BindGroup> entry = all.next();
            if (entry.getKey().uses(buffer)) {
                entry.getValue().release();
                all.remove();
            }
        }
    }

    void releaseAll() {
        groups.values().forEach(BindGroup::release);
        groups.clear();
    }
}
