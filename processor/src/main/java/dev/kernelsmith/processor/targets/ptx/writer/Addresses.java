package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.optimise.analysis.Polynomial;
import dev.kernelsmith.processor.targets.VariantCode;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import dev.kernelsmith.processor.targets.ptx.values.Computation;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the addresses of elements, from earlier ones where it can. Two indices that are both inside an array are less than
 * 2^31 apart, so their difference as an int is the true one, whatever has wrapped around on the way to them.
 */
final class Addresses {
    /** Further than this, an offset no longer fits an instruction. */
    private static final int LARGEST_OFFSET = 1 << 22;

    /** The earlier addresses in an array that a new one may be a step from. */
    private static final int STARTS_TRIED = 32;

    /** As between two columns of one row, or two rows of one column. */
    private static final int MOST_TERMS_OF_A_STEP = 2;

    /** A register and the bytes from there. */
    record Address(Token register, int offset) {}

    /** The key of an address in a register, with the index that it is for. */
    private record Anchor(Array array, Map<Long, Integer> terms) {}

    /** The key of one of two earlier indices that are this far apart. */
    private record Gap(Polynomial difference, boolean isMinuend) {}

    private final VariantCode variant;
    private final LaunchInputs launch;
    private final KnownValues values;
    private final Computation computation;

    /** Where a shared or local array starts: a symbol, and the bytes from there. */
    private final Map<Array, Address> starts = new HashMap<>();

    private final Map<Token, PtxValue> indices = new HashMap<>();
    private final Map<Array, List<Anchor>> history = new HashMap<>();

    Addresses(VariantCode variant, LaunchInputs launch, KnownValues values, Computation computation) {
        this.variant = variant;
        this.launch = launch;
        this.values = values;
        this.computation = computation;
        Token shared = Token.of(PtxWriter.SHARED);
        long offset = 0;
        for (Array array : variant.shared()) {
            // The runtime refuses a kernel whose arrays are too large for this.
            starts.put(array, new Address(shared, (int) Math.min(offset, LARGEST_OFFSET)));
            offset += variant.bytesOf(array);
        }
    }

    boolean isPacked(Array array) {
        return array.isBuffer() || variant.tileArrays().contains(array);
    }

    /** {@return the size of an element} A narrow one takes a word, unless it is packed. */
    int bytes(Array array) {
        return isPacked(array)
                ? array.element().bytes()
                : Integer.BYTES * array.element().words();
    }

    void declareLocal(Array array) {
        String name = values.out().name(array.name());
        values.out().declare(".local .align 16 .b8 " + name + "[" + Math.max(16, array.alignedBytes()) + "]");
        starts.put(array, new Address(Token.of(name), 0));
    }

    /**
     * @param binding of a buffer
     * @param isInside whether the index is inside the array wherever the code after this runs
     */
    Address of(Array array, int binding, PtxValue index, boolean isInside) {
        int size = bytes(array);
        Polynomial wanted = index.asPolynomial();
        if (wanted.terms().isEmpty() && fits(wanted.constant(), size) && wanted.constant() >= 0) {
            Address start = start(array, binding);
            return new Address(start.register(), start.offset() + wanted.constant() * size);
        }
        Anchor anchor = new Anchor(array, wanted.terms());
        PtxValue near = isInside ? values.get(anchor) : null;
        int base = start(array, binding).offset();
        if (near != null
                && fits(wanted.constant() - indexAt(near).asPolynomial().constant(), size))
            return new Address(
                    near.token(),
                    base + (wanted.constant() - indexAt(near).asPolynomial().constant()) * size);
        // The assembler loses track of an alignment over a step.
        boolean steps = isInside && array.isBuffer() && !LaunchInputs.showsAlignment(variant, array);
        PtxValue address = steps ? stepped(array, index) : null;
        if (address == null) address = advanced(array, first(array, binding), index);
        if (isInside) {
            indices.put(address.token(), index);
            values.put(anchor, address);
            history.computeIfAbsent(array, key -> new ArrayList<>()).add(anchor);
        }
        return new Address(address.token(), base);
    }

    private static boolean fits(int elements, int size) {
        return Math.abs((long) elements * size) <= LARGEST_OFFSET;
    }

    private Address start(Array array, int binding) {
        return array.isBuffer()
                ? new Address(launch.address(binding).token(), 0)
                : Objects.requireNonNull(starts.get(array));
    }

    private PtxValue first(Array array, int binding) {
        if (array.isBuffer()) return launch.address(binding);
        Token symbol = start(array, binding).register();
        return values.get(symbol, () -> values.in(values.out().compute(Type.INT, "mov.u32", symbol), Type.INT));
    }

    private PtxValue indexAt(PtxValue address) {
        return Objects.requireNonNull(indices.get(address.token()));
    }

    /** {@return the address as a known step from an earlier one, such as a row's from that above; or null} */
    private @Nullable PtxValue stepped(Array array, PtxValue index) {
        List<Anchor> earlier = history.getOrDefault(array, List.of());
        Map<Polynomial, PtxValue> gaps = new LinkedHashMap<>();
        for (int i = earlier.size() - 1; i >= Math.max(0, earlier.size() - STARTS_TRIED); i--) {
            PtxValue from = values.get(earlier.get(i));
            if (from == null) continue;
            Polynomial difference = index.asPolynomial().minus(indexAt(from).asPolynomial());
            if (difference.terms().size() > MOST_TERMS_OF_A_STEP) continue;
            PtxValue step = step(difference);
            if (step != null) return advanced(array, from, step);
            gaps.put(difference, indexAt(from));
        }
        gaps.forEach((difference, from) -> {
            values.put(new Gap(difference, true), index);
            values.put(new Gap(difference, false), from);
        });
        return null;
    }

    /** {@return the difference, if it is a multiple of one value, or has been seen before and so will be again} */
    private @Nullable PtxValue step(Polynomial difference) {
        int unknown = difference.soleUnknown();
        PtxValue unit = unknown == 0 || difference.constant() != 0 ? null : values.get(Polynomial.unknown(unknown));
        if (unit != null) return computation.of(Op.MULTIPLY, unit, difference.coefficient(unknown));
        PtxValue minuend = values.get(new Gap(difference, true));
        PtxValue subtrahend = values.get(new Gap(difference, false));
        return minuend == null || subtrahend == null ? null : computation.of(Op.SUBTRACT, minuend, subtrahend);
    }

    private PtxValue advanced(Array array, PtxValue address, PtxValue elements) {
        PtxValue size = values.constant(bytes(array));
        if (!array.isBuffer()) return values.compute(Type.INT, "mad.lo.s32", elements, size, address);
        // The assembler makes one instruction of these two, but two of mad.wide, or of a product that is used again.
        return values.get(List.of(array, address.token(), elements.token()), () -> {
            Token bytes = values.out().compute(Type.LONG, "mul.wide.s32", elements.token(), size.token());
            return values.in(values.out().compute(Type.LONG, "add.s64", address.token(), bytes), Type.LONG);
        });
    }
}
