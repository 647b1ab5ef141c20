package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.jvm.Geometry;
import dev.kernelsmith.runtime.jvm.KernelFault;
import dev.kernelsmith.runtime.jvm.Observer;
import dev.kernelsmith.runtime.jvm.Site;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Watches one launch: finds the memory behind each access, and passes it to the race check and the profiler. */
final class Watcher implements Observer {
    private final KernelDescriptor kernel;
    private final Geometry geometry;
    private final @Nullable WarpProfiler profiler;
    private final IdentityHashMap<Object, Row> rows = new IdentityHashMap<>();
    private long workgroup;
    private int interval;

    Watcher(KernelDescriptor kernel, Geometry geometry, @Nullable WarpProfiler profiler) {
        this.kernel = kernel;
        this.geometry = geometry;
        this.profiler = profiler;
    }

    @Override
    public void beginWorkgroup(long number, List<@Nullable Object> arguments) {
        workgroup = number;
        interval = 0;
        rows.values().removeIf(Row::isShared);
        for (int i = 0; i < arguments.size(); i++) {
            Parameter parameter = kernel.parameters().get(i);
            Object array = arguments.get(i);
            if (array != null && parameter instanceof Parameter.Shared) {
                addShared(array, parameter.name(), "", 0);
            } else if (array != null && parameter instanceof Parameter.Array buffer) {
                Row row = rows.computeIfAbsent(array, unused -> Row.buffer(array, buffer.name()));
                if (buffer.access().writes()) {
                    row.keepHistory();
                }
            }
        }
        if (profiler != null) {
            profiler.beginWorkgroup();
        }
    }

    /** Adds the innermost rows, laid out one after another, and returns the offset after them. */
    private int addShared(Object array, String name, String subscripts, int offset) {
        if (!(array instanceof Object[] nested)) {
            rows.put(array, Row.shared(array, name, subscripts, offset));
            return offset + Array.getLength(array);
        }
        int next = offset;
        for (int i = 0; i < nested.length; i++) {
            next = addShared(nested[i], name, subscripts + "[" + i + "]", next);
        }
        return next;
    }

    @Override
    public void barrier() {
        interval++;
    }

    @Override
    public void access(int lane, Site.Element site, Object array, int index, boolean changes) {
        Row row = rows.get(array);
        if (row == null) {
            return;
        }
        if (row.hasHistory()) {
            Touch touch = new Touch(workgroup, interval, lane, site, changes);
            Touch rival = touch.findRival(row.history(index));
            if (rival != null) {
                throw KernelFault.withIds(RaceMessage.of(kernel, geometry, row, index, rival, touch));
            }
            row.setHistory(index, touch.addTo(row.history(index)));
        }
        if (profiler != null) {
            profiler.access(lane, site, row, index);
        }
    }

    @Override
    public void enterBlock(int lane, Site.Block block) {
        Objects.requireNonNull(profiler).enterBlock(lane, block);
    }

    @Override
    public void enterCall(int lane, int site) {
        Objects.requireNonNull(profiler).path(lane).enterCall(site);
    }

    @Override
    public void leaveCall(int lane) {
        Objects.requireNonNull(profiler).path(lane).leaveCall();
    }

    @Override
    public void endSubgroupTurn(int lanes) {
        if (profiler != null) {
            profiler.endTurn(lanes);
        }
    }
}
