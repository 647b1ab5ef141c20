package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.optimise.analysis.Polynomial;
import dev.kernelsmith.processor.targets.VariantCode;
import dev.kernelsmith.processor.targets.ptx.code.Alignment;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import dev.kernelsmith.processor.targets.ptx.code.Transfer;
import dev.kernelsmith.processor.targets.ptx.values.Computation;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Loads, stores and atomic updates. A stray one would ruin the process's CUDA context, so where the index is not proven, a
 * load takes the last element instead, and a write is left out.
 */
final class MemoryInstructions {
    private static final int RECENT_LOADS = 8;

    private static final int VECTOR_BYTES = 16;
    private static final int MOST_UNROLLED_CLEARING = 256;

    private final Contract contract;
    private final VariantCode variant;
    private final KnownValues values;
    private final Assembly out;
    private final Computation computation;
    private final Addresses addresses;
    private final LaunchInputs launch;

    /** The {@link #memory} that is written, and that which has atomic updates. */
    private final Set<Object> written = new HashSet<>();

    private final Set<Object> contended = new HashSet<>();

    /** For each {@link #memory}, how often it may have changed so far. */
    private final Map<Object, Integer> versions = new HashMap<>();

    /** The indices of the latest loads from each array. */
    private final Map<Array, Deque<Polynomial>> recentLoads = new HashMap<>();

    MemoryInstructions(
            Contract contract,
            VariantCode variant,
            KnownValues values,
            Computation computation,
            Addresses addresses,
            LaunchInputs launch) {
        this.contract = contract;
        this.variant = variant;
        this.values = values;
        this.computation = computation;
        this.addresses = addresses;
        this.launch = launch;
        out = values.out();
        for (Stmt.Write write : Code.all(variant.main().body(), Stmt.Write.class)) {
            written.add(memory(write.array()));
            if (write instanceof Stmt.Atomic) contended.add(memory(write.array()));
        }
    }

    /** {@return something that is equal for any two arrays that may be the same} */
    private Object memory(Array array) {
        return variant.aliased() && array.isArgument() ? array.element() : array;
    }

    /** Forgets the loads whose elements the code may change, or after which it may see another invocation's stores. */
    void expectChanges(List<Stmt> code) {
        Code.forEach(code, statement -> {
            if (statement instanceof Stmt.Write write) changed(memory(write.array()));
            if (statement instanceof Stmt.Atomic || Code.isRendezvous(statement)) written.forEach(this::changed);
        });
    }

    private void changed(Object memory) {
        versions.merge(memory, 1, Integer::sum);
    }

    void declare(Stmt.DeclareArray declaration) {
        Array array = declaration.array();
        addresses.declareLocal(array);
        if (!declaration.cleared()) return;
        Token start = addresses.of(array, 0, values.constant(0), true).register();
        long bytes = array.alignedBytes();
        if (bytes <= MOST_UNROLLED_CLEARING) {
            for (int offset = 0; offset < bytes; offset += VECTOR_BYTES) clear(start, offset);
            return;
        }
        Token place = out.home(Type.INT, "clearing");
        out.move(place, Type.INT, start);
        Token end = out.compute(Type.INT, "add.s32", place, Token.of(Long.toString(bytes)));
        String again = out.name("clear");
        out.label(again);
        clear(place, 0);
        out.add(Instruction.pure("add.s32", place, List.of(place, Token.of(Integer.toString(VECTOR_BYTES)))));
        out.jumpIf(out.compute(Type.BOOLEAN, "setp.ne.s32", place, end), true, again);
    }

    private void clear(Token address, int offset) {
        out.add(Instruction.of(Instruction.Effect.STORE, "st.local.v4.b32 [#+" + offset + "], {0, 0, 0, 0}", address));
    }

    PtxValue load(Array array, PtxValue wanted, boolean proven) {
        Object memory = memory(array);
        // Another invocation's update must show, as in a loop around compareAndSet.
        if (contended.contains(memory)) return loadNow(array, wanted, proven);
        Deque<Polynomial> recent = recentLoads.computeIfAbsent(array, key -> new ArrayDeque<>());
        recent.addFirst(wanted.asPolynomial());
        if (recent.size() > RECENT_LOADS) recent.removeLast();
        return values.get(element(array, wanted.asPolynomial()), () -> loadNow(array, wanted, proven));
    }

    private Object element(Array array, Polynomial index) {
        return List.of(array, index, versions.getOrDefault(memory(array), 0));
    }

    /** Forgets the loads that a store may have changed, which those of its neighbours are not. */
    private void stored(Array array, Polynomial index) {
        Map<Polynomial, PtxValue> kept = new HashMap<>();
        for (Polynomial other : recentLoads.getOrDefault(array, new ArrayDeque<>())) {
            PtxValue value = values.get(element(array, other));
            if (value != null && other.terms().equals(index.terms()) && !other.equals(index)) kept.put(other, value);
        }
        changed(memory(array));
        kept.forEach((other, value) -> values.put(element(array, other), value));
    }

    private PtxValue loadNow(Array array, PtxValue wanted, boolean proven) {
        PtxValue index = inPart(array, wanted);
        if (!isInside(array, index, proven)) {
            PtxValue last = computation.of(Op.MAX, computation.of(Op.ADD, length(array), -1), 0);
            index = values.compute(Type.INT, "min.u32", index, last);
        }
        boolean isConstant = array.isBuffer() && !written.contains(memory(array));
        Transfer transfer = transfer("ld", isConstant ? ".nc" : "", array, index, true);
        Type type = array.element() == Type.BOOLEAN ? Type.INT : array.element().computational();
        Token result = out.register(type);
        out.add(transfer.load(List.of(result)));
        PtxValue element = values.in(result, type);
        return array.element() == Type.BOOLEAN ? values.join(Type.BOOLEAN, List.of(element)) : element;
    }

    void store(Stmt.Store store, PtxValue wanted, PtxValue value) {
        Array array = store.array();
        PtxValue index = inPart(array, wanted);
        Token element = (value.type() == Type.BOOLEAN ? values.words(value).get(0) : value).token();
        boolean isInside = isInside(array, index, store.proven());
        Instruction plain = transfer("st", "", array, index, isInside).store(List.of(element));
        if (isInside) {
            out.add(plain);
        } else {
            Token fits = computation.of(Op.UNSIGNED_LESS, index, length(array)).token();
            out.add(Instruction.of(
                    Instruction.Effect.STORE,
                    "@# " + plain.pattern(),
                    fits,
                    plain.sources().get(0),
                    element));
        }
        stored(array, wanted.asPolynomial());
    }

    /** @param operands the index, and then the values */
    PtxValue update(Stmt.Atomic atomic, List<PtxValue> operands) {
        Array array = atomic.array();
        PtxValue index = inPart(array, operands.get(0));
        List<PtxValue> given = operands.subList(1, operands.size());
        // Workgroups count themselves in a scratch buffer, and the last must see what the others have stored before.
        String order = array.isScratch() ? "acq_rel.gpu." : "";
        AtomicInstructions instructions = new AtomicInstructions(values, computation, order + space(array));
        expectChanges(List.of(atomic));
        if (isInside(array, index, atomic.proven()))
            return instructions.apply(atomic, transfer("atom", "", array, index, true), given);
        Type type = atomic.variable().type();
        Token result = out.home(type, "old");
        String end = out.name("outside");
        out.move(result, type, values.constant(Constant.zero(type)).token());
        computation.jumpIf(computation.of(Op.UNSIGNED_LESS, index, length(array)), false, end);
        values.apart(() -> out.move(
                result,
                type,
                instructions
                        .apply(atomic, transfer("atom", "", array, index, true), given)
                        .token()));
        out.label(end);
        return values.in(out.compute(type, "mov." + Assembly.registerType(type), result), type);
    }

    private boolean isStreamed(Array array) {
        return variant.windowed() && contract.ownIndexed().contains(array);
    }

    private PtxValue inPart(Array array, PtxValue index) {
        return isStreamed(array) ? computation.of(Op.SUBTRACT, index, launch.window()) : index;
    }

    /** A proof is about the whole array, and the assembler refuses a constant outside even where it is never used. */
    private boolean isInside(Array array, PtxValue index, boolean proven) {
        if (index.constant() == null || array.isBuffer()) return proven && !isStreamed(array);
        return Integer.compareUnsigned(index.constant().intValue(), array.fixedLength()) < 0;
    }

    private PtxValue length(Array array) {
        return array.isBuffer() ? launch.length(contract.binding(array)) : values.constant(array.fixedLength());
    }

    private Transfer transfer(String verb, String mode, Array array, PtxValue index, boolean isInside) {
        Addresses.Address address =
                addresses.of(array, array.isBuffer() ? contract.binding(array) : 0, index, isInside);
        boolean isContended = contended.contains(memory(array));
        return new Transfer(
                verb + (isContended ? ".volatile." : ".") + space(array) + mode,
                type(array),
                addresses.bytes(array),
                address.register(),
                address.offset(),
                isContended ? Alignment.UNKNOWN : index.alignment(),
                memory(array));
    }

    private static String space(Array array) {
        return switch (array.space()) {
            case BUFFER -> "global";
            case SHARED -> "shared";
            case LOCAL -> "local";
        };
    }

    private String type(Array array) {
        return switch (array.element()) {
            case BOOLEAN -> array.isBuffer() ? "u8" : "b32";
            case BYTE -> array.isBuffer() ? "s8" : "b32";
            case SHORT -> addresses.isPacked(array) ? "s16" : "b32";
            case CHAR -> array.isBuffer() ? "u16" : "b32";
            case INT, LONG, FLOAT, DOUBLE -> Assembly.registerType(array.element());
        };
    }
}
