package dev.kernelsmith.runtime.jvm.run;

import dev.kernelsmith.runtime.data.ArrayShape;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A flat buffer as the array of rows, records or enums that a kernel's code expects, for the time of one launch. */
final class Unpacked {
    private final Cores cores;
    private final Object flat;
    private final int origin;
    private final @Nullable Codec codec;
    private final int stride;
    private final int rowLength;
    private final List<Object> rows = new ArrayList<>();
    private final Object array;

    /** Makes the array for the flat values from {@code origin} on, with its elements blank. Without a codec, they are primitives. */
    Unpacked(Cores cores, Object flat, int origin, Class<?> element, @Nullable Codec codec, int[] shape) {
        this.cores = cores;
        this.flat = flat;
        this.origin = origin;
        this.codec = codec;
        stride = codec == null || Enum.class.isAssignableFrom(element)
                ? 1
                : Math.max(ArrayShape.MIN_RECORD_WORDS, codec.words());
        rowLength = shape[shape.length - 1];
        array = Array.newInstance(element, shape);
        addRows(array, shape.length);
    }

    Object array() {
        return array;
    }

    /** Takes the buffer's elements. Records and enums that the kernel will not read stay null. */
    void load(boolean read) {
        if (codec == null) {
            inParts((row, from, count, start) -> System.arraycopy(flat, origin + start, row, from, count));
        } else if (read) {
            Codec known = codec;
            inParts((row, from, count, start) -> {
                for (int i = 0; i < count; i++) {
                    ((Object[]) row)[from + i] = known.read((int[]) flat, origin + (start + i) * stride);
                }
            });
        }
    }

    /** Puts the elements back. For those that are null, the buffer keeps what it has. */
    void store() {
        Codec known = codec;
        if (known == null) {
            inParts((row, from, count, start) -> System.arraycopy(row, from, flat, origin + start, count));
            return;
        }
        int[] words = (int[]) flat;
        inParts((row, from, count, start) -> {
            for (int i = 0; i < count; i++) {
                Object value = ((Object[]) row)[from + i];
                if (value != null) {
                    int at = origin + (start + i) * stride;
                    known.write(value, words, at);
                    Arrays.fill(words, at + known.words(), at + stride, 0);
                }
            }
        });
    }

    /** Work on {@code count} elements of a row, the first of which is element {@code start} of the whole array. */
    private interface Part {
        void run(Object row, int from, int count, int start) throws ReflectiveOperationException;
    }

    private void inParts(Part part) {
        long total = (long) rows.size() * rowLength;
        if (total == 0) {
            return;
        }
        cores.share(total, () -> (first, end) -> {
            try {
                for (int start = (int) first; start < end; ) {
                    int from = start % rowLength;
                    int count = (int) Math.min(rowLength - from, end - start);
                    part.run(rows.get(start / rowLength), from, count, start);
                    start += count;
                }
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("The members of a copy are public", e);
            }
        });
    }

    private void addRows(Object nested, int dimensions) {
        if (dimensions == 1) {
            rows.add(nested);
        } else {
            Stream.of((Object[]) nested).forEach(row -> addRows(row, dimensions - 1));
        }
    }
}
