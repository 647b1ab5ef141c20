package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.processor.ir.AtomicOp;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import dev.kernelsmith.processor.targets.ptx.code.Transfer;
import dev.kernelsmith.processor.targets.ptx.values.Computation;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.ArrayList;
import java.util.List;

/** The atomic operations in one space of memory. */
record AtomicInstructions(KnownValues values, Computation computation, String space) {
    PtxValue apply(Stmt.Atomic atomic, Transfer element, List<PtxValue> operands) {
        AtomicOp op = atomic.op();
        Type type = atomic.array().element();
        PtxValue[] given = operands.toArray(PtxValue[]::new);
        int bits = type.bytes() * Byte.SIZE;
        return switch (op) {
            case GET -> {
                Token result = values.out().register(type);
                load(result, type, element);
                yield values.in(result, type);
            }
            // Of 64 bits there is only an unsigned sum.
            case ADD -> atom("add." + (type.isFloating() ? "f" : type.isWide() ? "u" : "s") + bits, element, given);
            case MIN, MAX ->
                type.isFloating()
                        ? extreme(op, element, given[0])
                        : atom(KernelFormat.word(op) + ".s" + bits, element, given);
            case AND, OR, XOR -> atom(KernelFormat.word(op) + ".b" + bits, element, given);
            case EXCHANGE -> atom("exch.b" + bits, element, given);
            case COMPARE_AND_SET -> computation.of(Op.EQUAL, atom("cas.b" + bits, element, given), given[0]);
        };
    }

    private void load(Token result, Type type, Transfer element) {
        String pattern = "ld.volatile." + space + "." + Assembly.registerType(type) + " #, " + element.place();
        values.out().add(Instruction.setting(result, Instruction.Effect.FENCE, pattern, element.address()));
    }

    private PtxValue atom(String operation, Transfer element, PtxValue... operands) {
        Type type = operands[0].type();
        Token old = values.out().register(type);
        List<Token> sources = new ArrayList<>(List.of(element.address()));
        for (PtxValue operand : operands) sources.add(operand.token());
        String pattern = "atom." + space + "." + operation + " #, " + element.place() + ", #".repeat(operands.length);
        values.out().add(new Instruction(Instruction.Effect.FENCE, pattern, List.of(old), sources, null));
        return values.in(old, type);
    }

    /** No instruction orders floats as {@code Math.min} and {@code Math.max} do, so this tries until the element is right. */
    private PtxValue extreme(AtomicOp op, Transfer element, PtxValue value) {
        Assembly out = values.out();
        Type integer = value.type().bitsType();
        String untyped = Assembly.registerType(integer);
        PtxValue bits = computation.apply(Op.REINTERPRET, integer, List.of(value));
        PtxValue rank = rank(op, bits);
        Token seen = out.home(integer, "seen");
        String again = out.name("retry");
        String done = out.name("updated");
        load(seen, integer, element);
        out.label(again);
        values.apart(() -> {
            PtxValue old = values.in(out.compute(integer, "mov." + untyped, seen), integer);
            computation.jumpIf(
                    computation.of(op == AtomicOp.MIN ? Op.LESS : Op.GREATER, rank, rank(op, old)), false, done);
            PtxValue found = atom("cas." + untyped, element, old, bits);
            out.move(seen, integer, found.token());
            computation.jumpIf(computation.of(Op.EQUAL, found, old), false, again);
        });
        out.label(done);
        return values.in(out.compute(value.type(), "mov." + untyped, seen), value.type());
    }

    /** {@return an integer in the order of the float or double with these bits, with NaN at the winning end} */
    private PtxValue rank(AtomicOp op, PtxValue bits) {
        Type type = bits.type();
        PtxValue largest = constant(type, Integer.MAX_VALUE, Long.MAX_VALUE);
        PtxValue infinity = constant(
                type,
                Float.floatToRawIntBits(Float.POSITIVE_INFINITY),
                Double.doubleToRawLongBits(Double.POSITIVE_INFINITY));
        PtxValue magnitude = computation.of(Op.AND, bits, largest);
        PtxValue flip =
                computation.of(Op.AND, computation.of(Op.SHIFT_RIGHT, bits, type.bytes() * Byte.SIZE - 1), largest);
        return computation.of(
                Op.SELECT,
                computation.of(Op.GREATER, magnitude, infinity),
                op == AtomicOp.MIN ? constant(type, Integer.MIN_VALUE, Long.MIN_VALUE) : largest,
                computation.of(Op.XOR, bits, flip));
    }

    private PtxValue constant(Type type, int narrow, long wide) {
        return values.constant(Constant.integer(type, type.isWide() ? wide : narrow));
    }
}
