package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.jvm.run.Geometry;
import dev.kernelsmith.runtime.jvm.run.KernelFault;
import dev.kernelsmith.runtime.jvm.run.Observer;
import dev.kernelsmith.runtime.jvm.run.Views;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Watches one launch: finds the memory behind each access, and passes it to the race check and the model of warps. */
final class Watcher implements Observer {
    private final KernelDescriptor kernel;
    private final Geometry geometry;
    private final Views views;
    private final @Nullable WarpModel warps;
    private final IdentityHashMap<Object, Row> bufferRows = new IdentityHashMap<>();
    private final IdentityHashMap<Object, Row> sharedRows = new IdentityHashMap<>();
    private List<@Nullable Object> arguments = List.of();
    private long workgroup;
    private int interval;

    Watcher(KernelDescriptor kernel, Geometry geometry, Views views, @Nullable WarpModel warps) {
        this.views = views;
        this.kernel = kernel;
        this.geometry = geometry;
        this.warps = warps;
    }

    @Override
    public void beginWorkgroup(long number, List<@Nullable Object> arguments) {
        this.arguments = arguments;
        workgroup = number;
        interval = 0;
        sharedRows.clear();
        for (int i = 0; i < arguments.size(); i++) {
            Parameter parameter = kernel.parameters().get(i);
            Object array = arguments.get(i);
            if (array != null
                    && (parameter instanceof Parameter.Shared
                            || (parameter instanceof Parameter.Array && number == 0))) {
                Object whole = views.holderOf(array);
                addRows(parameter, whole, whole, List.of(), 0);
            }
        }
        if (warps != null) {
            warps.beginWorkgroup();
        }
    }

    /** Adds the innermost rows, laid out one after another, and returns the offset after them. */
    private int addRows(Parameter parameter, Object whole, Object array, List<Integer> subscripts, int offset) {
        if (array.getClass().getComponentType().isArray()) {
            int next = offset;
            Object[] nested = (Object[]) array;
            for (int i = 0; i < nested.length; i++) {
                List<Integer> inner = new ArrayList<>(subscripts);
                inner.add(i);
                next = addRows(parameter, whole, nested[i], inner, next);
            }
            return next;
        }
        boolean shared = parameter instanceof Parameter.Shared;
        Row row = (shared ? sharedRows : bufferRows)
                .computeIfAbsent(array, unused -> new Row(array, whole, subscripts, shared, offset));
        if (!(parameter instanceof Parameter.Array buffer) || buffer.access().writes()) {
            row.keepHistory();
        }
        return offset + Array.getLength(array);
    }

    @Override
    public void barrier() {
        interval++;
    }

    @Override
    public void access(int lane, Site.Element site, Object array, int index, boolean changes) {
        Row row = bufferRows.getOrDefault(array, sharedRows.get(array));
        if (row == null) {
            return;
        }
        if (row.hasHistory()) {
            Touch touch = new Touch(workgroup, interval, lane, site, changes);
            Touch rival = touch.findRival(row.history(index));
            if (rival != null) {
                ElementNames names = new ElementNames(kernel, arguments, views, row, index);
                throw KernelFault.withIds(RaceMessage.of(kernel, geometry, names, rival, touch));
            }
            row.setHistory(index, touch.addTo(row.history(index)));
        }
        if (warps != null) {
            warps.access(lane, site, row, index);
        }
    }

    @Override
    public void enterBlock(int lane, Site.Block block) {
        Objects.requireNonNull(warps).enterBlock(lane, block);
    }

    @Override
    public void enterCall(int lane, int site) {
        Objects.requireNonNull(warps).path(lane).enterCall(site);
    }

    @Override
    public void leaveCall(int lane) {
        Objects.requireNonNull(warps).path(lane).leaveCall();
    }

    @Override
    public void endSubgroupTurn(int lanes) {
        if (warps != null) {
            warps.endTurn(lanes);
        }
    }
}
