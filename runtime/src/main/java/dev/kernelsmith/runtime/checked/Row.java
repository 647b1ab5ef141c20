package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.jvm.run.Values;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An innermost row of a buffer or shared array, with the history of each element if it can be written. */
final class Row {
    private static final int PAGE = 1024;

    private final Object whole;
    private final List<Integer> subscripts;
    private final boolean shared;
    private final int offset;
    private final int length;
    private final int elementBytes;

    // In pages, so that a small launch on a large buffer stays cheap.
    private final List<@Nullable Touch @Nullable []> pages = new ArrayList<>();

    /** Makes a row that starts {@code offset} elements into its array, at the outer indices {@code subscripts}. */
    Row(Object array, Object whole, List<Integer> subscripts, boolean shared, int offset) {
        this.whole = whole;
        this.subscripts = subscripts;
        this.shared = shared;
        this.offset = offset;
        length = Array.getLength(array);
        elementBytes = Values.bytes(array.getClass().getComponentType());
    }

    boolean isShared() {
        return shared;
    }

    int elementBytes() {
        return shared ? Math.max(Integer.BYTES, elementBytes) : elementBytes;
    }

    /** The element's distance in bytes from the start of its whole array. */
    long address(int index) {
        return ((long) offset + index) * elementBytes();
    }

    /** The array that it is a row of, or the row itself if that has one dimension. */
    Object whole() {
        return whole;
    }

    /** An element's index in each dimension of the {@link #whole}. */
    int[] indices(int index) {
        return IntStream.concat(subscripts.stream().mapToInt(Integer::intValue), IntStream.of(index))
                .toArray();
    }

    void keepHistory() {
        if (pages.isEmpty()) {
            pages.addAll(Collections.nCopies(length / PAGE + 1, null));
        }
    }

    boolean hasHistory() {
        return !pages.isEmpty();
    }

    @Nullable
    Touch history(int index) {
        @Nullable Touch[] page = pages.get(index / PAGE);
        return page == null ? null : page[index % PAGE];
    }

    void setHistory(int index, Touch latest) {
        @Nullable Touch[] page = pages.get(index / PAGE);
        if (page == null) {
            page = new Touch[Math.min(PAGE, length)];
            pages.set(index / PAGE, page);
        }
        page[index % PAGE] = latest;
    }
}
