package dev.kernelsmith.runtime.session;

import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which fault has spoiled each range of one buffer's flat values. Its slices share it. Guarded by the ledger. */
final class Spoilage {
    /** By their starts. They are not empty and do not overlap. */
    private final TreeMap<Integer, Spoiled> ranges = new TreeMap<>();

    private record Spoiled(int end, FaultReport cause) {}

    /** The earliest fault that has spoiled any of a range. */
    @Nullable
    FaultReport causeIn(int start, int end) {
        if (ranges.isEmpty()) {
            return null;
        }
        FaultReport earliest = null;
        Integer before = ranges.floorKey(start);
        for (Spoiled range : ranges.subMap(before == null ? start : before, end).values()) {
            if (range.end() > start && (earliest == null || range.cause().sequence() < earliest.sequence())) {
                earliest = range.cause();
            }
        }
        return earliest;
    }

    /** Spoils what is still sound of a range. The rest keeps its cause. */
    void spoil(int start, int end, FaultReport cause) {
        for (int at = start; at < end; ) {
            Spoiled holder = holderOf(at);
            if (holder == null) {
                Integer next = ranges.higherKey(at);
                holder = new Spoiled(next == null ? end : Math.min(end, next), cause);
                ranges.put(at, holder);
            }
            at = holder.end();
        }
    }

    void heal(int start, int end) {
        if (!ranges.isEmpty()) {
            cutAt(start);
            cutAt(end);
            ranges.subMap(start, end).clear();
        }
    }

    private @Nullable Spoiled holderOf(int index) {
        Map.Entry<Integer, Spoiled> before = ranges.floorEntry(index);
        return before != null && before.getValue().end() > index ? before.getValue() : null;
    }

    private void cutAt(int index) {
        Map.Entry<Integer, Spoiled> before = ranges.lowerEntry(index);
        if (before != null && before.getValue().end() > index) {
            ranges.put(index, before.getValue());
            ranges.put(before.getKey(), new Spoiled(index, before.getValue().cause()));
        }
    }
}
