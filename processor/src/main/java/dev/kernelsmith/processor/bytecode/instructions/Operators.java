package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** The JVM's constants, arithmetic, conversions and comparisons. */
final class Operators {
    /** In the order of the opcodes, each of which has a form for each type that it takes. */
    private static final List<Op> ARITHMETIC = List.of(Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.REMAINDER);

    private static final List<Op> BITWISE =
            List.of(Op.SHIFT_LEFT, Op.SHIFT_RIGHT, Op.SHIFT_RIGHT_UNSIGNED, Op.AND, Op.OR, Op.XOR);
    private static final List<Op> TESTS =
            List.of(Op.EQUAL, Op.NOT_EQUAL, Op.LESS, Op.GREATER_OR_EQUAL, Op.GREATER, Op.LESS_OR_EQUAL);
    private static final List<Type> CONVERSIONS = List.of(
            Type.LONG,
            Type.FLOAT,
            Type.DOUBLE,
            Type.INT,
            Type.FLOAT,
            Type.DOUBLE,
            Type.INT,
            Type.LONG,
            Type.DOUBLE,
            Type.INT,
            Type.LONG,
            Type.FLOAT,
            Type.BYTE,
            Type.CHAR,
            Type.SHORT);

    private final Operations operations;

    Operators(Operations operations) {
        this.operations = operations;
    }

    static Value constant(AbstractInsnNode instruction, Location at) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof LdcInsnNode load) return constant(load.cst, at);
        if (instruction instanceof IntInsnNode push) return Scalar.literal(push.operand);
        if (opcode == Opcodes.ACONST_NULL) return Value.Null.LITERAL;
        if (opcode <= Opcodes.ICONST_5) return Scalar.literal(opcode - Opcodes.ICONST_0);
        if (opcode <= Opcodes.LCONST_1) return Scalar.literal((long) opcode - Opcodes.LCONST_0);
        if (opcode <= Opcodes.FCONST_2) return Scalar.literal((float) (opcode - Opcodes.FCONST_0));
        return Scalar.literal((double) (opcode - Opcodes.DCONST_0));
    }

    static Value constant(Object constant, Location at) {
        if (constant instanceof String text) return Value.Text.of(text);
        if (constant instanceof Number) return Scalar.literal(constant);
        throw Problem.TYPE.at(at, "java.lang.Class");
    }

    static boolean isUnary(int opcode) {
        return (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG) || (opcode >= Opcodes.I2L && opcode <= Opcodes.I2S);
    }

    static boolean isComparison(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= Opcodes.LCMP && instruction.getOpcode() <= Opcodes.DCMPG;
    }

    static boolean testsSign(JumpInsnNode jump) {
        return jump.getOpcode() <= Opcodes.IFLE;
    }

    Scalar unary(int opcode, Scalar operand, Location at) {
        Scalar value = Coercions.number(operand);
        if (opcode <= Opcodes.DNEG) return operations.arithmetic().negate(value, at);
        return operations.conversions().cast(value, CONVERSIONS.get(opcode - Opcodes.I2L), at);
    }

    Scalar binary(int opcode, Scalar a, Scalar b, Location at) {
        if (opcode >= Opcodes.LCMP) {
            Scalar left = a.map(part -> operations.emitter().reusable(at, "left", part));
            Scalar right = b.map(part -> operations.emitter().reusable(at, "right", part));
            Expr other = Exprs.select(compare(Opcodes.IFGT, opcode, left, right, at), Constant.ONE, Constant.ZERO);
            return Scalar.of(Exprs.select(compare(Opcodes.IFLT, opcode, left, right, at), Constant.of(-1), other));
        }
        Op op = opcode <= Opcodes.DREM
                ? ARITHMETIC.get((opcode - Opcodes.IADD) / 4)
                : BITWISE.get((opcode - Opcodes.ISHL) / 2);
        boolean logical = opcode >= Opcodes.IAND && a.type() == Type.BOOLEAN && b.type() == Type.BOOLEAN;
        return logical
                ? operations.arithmetic().binary(op, a, b, at)
                : operations.arithmetic().binary(op, Coercions.number(a), Coercions.number(b), at);
    }

    /**
     * {@return whether a jump is taken}
     *
     * @param jump the opcode that tests the sign of the comparison's result
     * @param comparison its opcode, which says what sign a NaN gives
     */
    Expr compare(int jump, int comparison, Scalar a, Scalar b, Location at) {
        int test = jump - Opcodes.IFEQ;
        if (a.type() == Type.BOOLEAN && b.expr().equals(Constant.ZERO) && jump <= Opcodes.IFNE) {
            return jump == Opcodes.IFNE ? a.expr() : Exprs.not(a.expr());
        }
        boolean takenForNaN = switch (comparison) {
            case Opcodes.FCMPL, Opcodes.DCMPL -> jump == Opcodes.IFLT || jump == Opcodes.IFLE;
            case Opcodes.FCMPG, Opcodes.DCMPG -> jump == Opcodes.IFGT || jump == Opcodes.IFGE;
            default -> false;
        };
        // The tests come in pairs of opposites.
        Expr holds = operations
                .arithmetic()
                .binary(TESTS.get(takenForNaN ? test ^ 1 : test), Coercions.number(a), Coercions.number(b), at)
                .expr();
        return takenForNaN ? Exprs.not(holds) : holds;
    }

    Expr isAnyOf(Scalar selector, List<Integer> keys, Location at) {
        Expr any = Constant.FALSE;
        for (int key : keys) {
            Expr matches = Exprs.of(Op.EQUAL, Coercions.number(selector).expr(), Constant.of(key));
            any = operations.emitter().bounded(at, Exprs.of(Op.OR, any, matches));
        }
        return any;
    }
}
