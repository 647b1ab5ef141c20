package dev.kernelsmith.processor.targets.ptx.values;

import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import java.util.ArrayList;
import java.util.List;

/** Chooses the instructions for an operation. */
public final class Computation {
    private final KnownValues values;
    private final IntegerInstructions integers;
    private final FloatInstructions floats;

    /** @param exact whether floats must give Java's bits */
    public Computation(KnownValues values, boolean exact) {
        this.values = values;
        integers = new IntegerInstructions(values);
        floats = new FloatInstructions(values, exact);
    }

    /** {@return the result of an operation whose type follows from its operands} */
    public PtxValue of(Op op, PtxValue... operands) {
        return apply(
                op, op.isComparison() ? Type.BOOLEAN : operands[op == Op.SELECT ? 1 : 0].type(), List.of(operands));
    }

    public PtxValue of(Op op, PtxValue operand, int constant) {
        return of(op, operand, values.constant(constant));
    }

    public PtxValue apply(Op op, Type type, List<PtxValue> operands) {
        PtxValue a = operands.get(0);
        PtxValue b = operands.get(operands.size() > 1 ? 1 : 0);
        if (op == Op.SELECT) return select(a, b, operands.get(2));
        List<Expr> constants = new ArrayList<>();
        for (PtxValue operand : operands) {
            if (operand.constant() != null) constants.add(operand.constant());
        }
        if (constants.size() == operands.size() && Exprs.apply(op, type, constants) instanceof Constant result)
            return values.constant(result);
        if (op == Op.REINTERPRET) return values.compute(type, type.isWide() ? "mov.b64" : "mov.b32", a);
        if (a.type() == Type.BOOLEAN) return logic(op, a, b);
        if (op == Op.CONVERT)
            return type.isFloating() || a.type().isFloating() ? floats.convert(a, type) : integers.convert(a, type);
        return a.type().isFloating() ? floats.apply(op, operands) : integers.apply(op, a, b);
    }

    /** {@return whether a few instructions do what the library's routine does} */
    public static boolean replaces(Routine routine) {
        return FloatInstructions.NATIVE_ROUTINES.contains(routine.name())
                || IntegerInstructions.NATIVE_ROUTINES.contains(routine.name())
                || HalfConversions.NATIVE_ROUTINES.contains(routine.name());
    }

    /** {@return the result of a routine that it {@link #replaces}} */
    public PtxValue call(Routine routine, List<PtxValue> arguments) {
        String method = routine.name().substring(routine.name().indexOf('.') + 1);
        PtxValue a = arguments.get(0);
        PtxValue b = arguments.get(arguments.size() - 1);
        if (HalfConversions.NATIVE_ROUTINES.contains(routine.name()))
            return new HalfConversions(values, this).convert(a);
        return a.type().isFloating()
                ? floats.call(routine.name().equals(FloatInstructions.QUICK_DIVISION) ? "quickDivide" : method, a, b)
                : integers.call(method, a, b);
    }

    /** Jumps if the condition has that value. */
    public void jumpIf(PtxValue condition, boolean holds, String label) {
        List<PtxValue> negated = condition.operandsOf(Op.NOT);
        if (negated.isEmpty()) values.out().jumpIf(condition.token(), holds, label);
        else jumpIf(negated.get(0), !holds, label);
    }

    private PtxValue select(PtxValue condition, PtxValue ifTrue, PtxValue ifFalse) {
        if (condition.constant() != null) return condition.constant().isTrue() ? ifTrue : ifFalse;
        if (ifTrue.token().equals(ifFalse.token())) return ifTrue.rounded();
        List<PtxValue> negated = condition.operandsOf(Op.NOT);
        if (!negated.isEmpty()) return select(negated.get(0), ifFalse, ifTrue);
        if (ifTrue.type() == Type.BOOLEAN)
            return of(Op.OR, of(Op.AND, condition, ifTrue), of(Op.AND, of(Op.NOT, condition), ifFalse));
        // The assembler makes a choice between the floats 1 and -0 one between 1 and 0, unless it sees only bits.
        boolean asBits = ifTrue.type() == Type.FLOAT && (ifTrue.constant() != null || ifFalse.constant() != null);
        String kind = Assembly.registerType(asBits ? Type.INT : ifTrue.type());
        return values.compute(ifTrue.type(), "selp." + kind, ifTrue, ifFalse, condition);
    }

    private PtxValue logic(Op op, PtxValue a, PtxValue b) {
        if (op == Op.NOT) {
            List<PtxValue> negated = a.operandsOf(Op.NOT);
            return negated.isEmpty()
                    ? values.compute(Type.BOOLEAN, "not.pred", a).from(Op.NOT, a)
                    : negated.get(0);
        }
        if (op == Op.EQUAL) return of(Op.NOT, logic(Op.XOR, a, b));
        if (op != Op.AND && op != Op.OR) return values.compute(Type.BOOLEAN, "xor.pred", a, b);
        if (a.constant() != null) return a.constant().isTrue() == (op == Op.AND) ? b : a;
        if (b.constant() != null) return logic(op, b, a);
        return values.compute(Type.BOOLEAN, op == Op.AND ? "and.pred" : "or.pred", a, b);
    }
}
