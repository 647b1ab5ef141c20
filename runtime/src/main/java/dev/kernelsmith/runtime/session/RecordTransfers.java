package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.data.Destination;
import dev.kernelsmith.runtime.data.HostArray;
import dev.kernelsmith.runtime.data.ValueLayout;
import dev.kernelsmith.runtime.driver.HostSpan;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;

/** Moves all the arrays of a record's buffer in one call. Whatever it refuses, it refuses before anything has changed. */
public final class RecordTransfers {
    private final RecordHandle record;
    private final Buffers buffers;

    /** The places of the arrays among the leaves. */
    private final List<Integer> arrays;

    public RecordTransfers(RecordHandle record) {
        this.record = record;
        buffers = record.owner();
        arrays = IntStream.range(0, record.leaves().size())
                .filter(leaf -> record.leaves().get(leaf) instanceof BufferHandle)
                .boxed()
                .toList();
    }

    /** Reads into a new record, in which components with the same range have one array. */
    public Object read() {
        List<Object> leaves = newLeaves();
        buffers.read(reads(leaves));
        return record.layout().make(leaves);
    }

    public <R> CompletableFuture<R> readAsync(Class<R> type) {
        List<Object> leaves = newLeaves();
        return buffers.readAsync(reads(leaves), () -> type.cast(record.layout().make(leaves)));
    }

    public void read(Object target) {
        buffers.read(reads(leavesOf(target)));
    }

    public void write(Object source) {
        List<Object> leaves = leavesOf(source);
        List<Integer> written = distinct(this::overlap, (a, b) -> isSameRange(a, b) && leaves.get(a) == leaves.get(b));
        List<HostSpan> values =
                written.stream().map(leaf -> hostArray(leaves, leaf).values()).toList();
        Capture.refuseUpload();
        buffers.together(values.stream().mapToLong(HostSpan::bytes).sum(), () -> {
            record.checkUsable();
            for (int i = 0; i < written.size(); i++) {
                buffers.write(buffer(written.get(i)), 0, values.get(i));
            }
        });
    }

    public void copyTo(RecordHandle other) {
        RecordTransfers target = new RecordTransfers(other);
        checkScalars(other.leaves());
        for (int from : arrays) {
            checkShape(from, target.buffer(from).shape());
            for (int to : arrays) {
                boolean isOwn = isSameRange(from, to) && target.isSameRange(from, to);
                if (!isOwn && buffer(from).state().overlaps(target.buffer(to).state())) {
                    throw new IllegalArgumentException(record.role(from) + " overlaps the target's " + path(to)
                            + ", so one copy would change the source of another. Copy through a third buffer.");
                }
            }
        }
        List<Integer> copied = distinct(target::overlap, (a, b) -> isSameRange(a, b) && target.isSameRange(a, b));
        buffers.together(0, () -> {
            record.checkUsable();
            arrays.forEach(leaf -> buffers.stateOf(target.buffer(leaf), other.role(leaf) + " in the copy's target"));
            for (int leaf : copied) {
                buffers.copy(
                        buffer(leaf),
                        0,
                        target.buffer(leaf),
                        0,
                        buffer(leaf).shape().flatLength());
            }
        });
    }

    private List<Object> newLeaves() {
        List<Object> leaves = new ArrayList<>(record.leaves());
        for (int leaf : arrays) {
            int first = arrays.stream()
                    .filter(other -> isSameRange(other, leaf))
                    .findFirst()
                    .orElseThrow();
            ArrayShape shape = buffer(leaf).shape();
            leaves.set(leaf, first == leaf ? shape.newArray(shape.length()) : leaves.get(first));
        }
        return leaves;
    }

    private List<Buffers.Read> reads(List<Object> leaves) {
        BiPredicate<Integer, Integer> isOneArray = (a, b) -> leaves.get(a) == leaves.get(b) && !isEmpty(a);
        List<Integer> read = distinct(isOneArray, (a, b) -> isOneArray.test(a, b) && isSameRange(a, b));
        List<HostArray> targets =
                read.stream().map(leaf -> hostArray(leaves, leaf)).toList();
        HostArray.checkRowsAreUnshared(
                targets.stream().filter(array -> array.shape().flatLength() > 0).toList(), written -> true);
        List<Buffers.Read> reads = new ArrayList<>();
        for (int i = 0; i < read.size(); i++) {
            Destination destination = targets.get(i).destination();
            reads.add(new Buffers.Read(buffer(read.get(i)), 0, destination, record.role(read.get(i))));
        }
        return reads;
    }

    /** The leaves of a record on the host, which must fit this one. */
    private List<Object> leavesOf(Object other) {
        List<Object> leaves = record.layout().takeApart(other, path -> "Component " + path + " of the record");
        checkScalars(leaves);
        return leaves;
    }

    private HostArray hostArray(List<Object> leaves, int leaf) {
        HostArray array = HostArray.of(leaves.get(leaf), () -> record.role(leaf));
        checkShape(leaf, array.shape());
        return array;
    }

    /**
     * The arrays to transfer, without those that would repeat an earlier transfer.
     *
     * @param collide whether two transfers have a place in common that they write
     */
    private List<Integer> distinct(BiPredicate<Integer, Integer> collide, BiPredicate<Integer, Integer> repeat) {
        List<Integer> kept = new ArrayList<>();
        for (int leaf : arrays) {
            if (kept.stream().anyMatch(earlier -> repeat.test(earlier, leaf))) {
                continue;
            }
            for (int earlier : kept) {
                if (collide.test(earlier, leaf)) {
                    throw new IllegalArgumentException("Components " + path(earlier) + " and " + path(leaf) + " of "
                            + record.layout().type().getSimpleName() + " share elements in the target, but not in the"
                            + " same way in the source, so one would overwrite the other. Transfer them one by one.");
                }
            }
            kept.add(leaf);
        }
        return kept;
    }

    /** Queued launches and graphs have taken the scalars, so a buffer keeps those that it was made with. */
    private void checkScalars(List<Object> others) {
        for (int i = 0; i < others.size(); i++) {
            Object own = record.leaves().get(i);
            if (!(own instanceof BufferHandle) && !Arrays.equals(words(i, own), words(i, others.get(i)))) {
                throw new IllegalArgumentException(
                        record.role(i) + " is " + own + " in this buffer and " + others.get(i)
                                + " in the other record, but only arrays are transferred. Gpu.compose makes a buffer with the"
                                + " same arrays and other scalars.");
            }
        }
    }

    private int[] words(int leaf, Object value) {
        return ValueLayout.of(record.layout().leaves().get(leaf).type()).wordsOf(value, () -> record.role(leaf));
    }

    private void checkShape(int leaf, ArrayShape other) {
        ArrayShape own = buffer(leaf).shape();
        if (own.length() != other.length() || !own.hasElementsLike(other)) {
            throw new IllegalArgumentException(
                    record.role(leaf) + " is a " + own + " in this buffer, and a " + other + " in the other record");
        }
    }

    private boolean overlap(int first, int second) {
        return buffer(first).state().overlaps(buffer(second).state());
    }

    private boolean isSameRange(int first, int second) {
        BufferState a = buffer(first).state();
        BufferState b = buffer(second).state();
        return a.hasRootOf(b)
                && a.start() == b.start()
                && a.shape().length() == b.shape().length();
    }

    private boolean isEmpty(int leaf) {
        return buffer(leaf).shape().flatLength() == 0;
    }

    private String path(int leaf) {
        return record.layout().leaves().get(leaf).path();
    }

    private BufferHandle buffer(int leaf) {
        return (BufferHandle) record.leaves().get(leaf);
    }
}
