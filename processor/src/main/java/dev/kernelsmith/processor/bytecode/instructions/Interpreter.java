package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.bytecode.flow.Body;
import dev.kernelsmith.processor.bytecode.flow.Webs;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.calls.ImplicitMembers;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Runs the instructions of one node on a stack of front-end values. */
public final class Interpreter {
    private final Activation activation;
    private final OperandStack stack;
    private final Body body;
    private final Operators operators;
    private Expr condition = Constant.TRUE;
    private boolean comparedNull;

    public Interpreter(Activation activation, OperandStack stack) {
        this.activation = activation;
        this.stack = stack;
        body = activation.body();
        operators = new Operators(activation.linker().operations());
    }

    /** {@return whether the node's last instruction jumps} */
    public Expr condition() {
        return condition;
    }

    /** {@return whether that jump compares something with null, as in {@code null == rest}} */
    public boolean comparedNull() {
        return comparedNull;
    }

    public void execute(int index, Location at) {
        AbstractInsnNode instruction = body.instruction(index);
        if (activation.isThrowing(index) && StandIns.makesObject(instruction))
            new StandIns(activation, stack, at).attempt(instruction, () -> perform(index, at));
        else perform(index, at);
    }

    private void perform(int index, Location at) {
        AbstractInsnNode instruction = body.instruction(index);
        int opcode = instruction.getOpcode();
        if (opcode == Opcodes.NOP || opcode == Opcodes.GOTO || opcode == Opcodes.RETURN) return;
        if (opcode <= Opcodes.LDC) stack.push(Operators.constant(instruction, at));
        else if (opcode <= Opcodes.ALOAD) stack.push(activation.load(body.webs().of(instruction)));
        else if (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE)
            activation.store(body.webs().of(instruction), valueOrNull(at), at);
        else if (opcode >= Opcodes.POP && opcode <= Opcodes.SWAP) shuffle(index, opcode, at);
        else if (instruction instanceof IincInsnNode increment) increment(increment, at);
        else if (opcode >= Opcodes.IADD && opcode <= Opcodes.DCMPG) compute(instruction, at);
        else if (instruction instanceof JumpInsnNode jump) condition = test(jump, at);
        else if (instruction instanceof LookupSwitchInsnNode cases)
            condition = operators.isAnyOf(scalar(at), cases.keys, at);
        else if (opcode >= Opcodes.IRETURN && opcode <= Opcodes.ARETURN) activation.storeResult(value(at), at);
        else if (instruction instanceof FieldInsnNode field) new FieldAccesses(activation, stack, at).execute(field);
        else if (instruction instanceof MethodInsnNode call) new CallInstructions(activation, stack, at).call(call);
        else if (instruction instanceof InvokeDynamicInsnNode call)
            new CallInstructions(activation, stack, at).dynamic(call);
        else if (opcode == Opcodes.ATHROW)
            activation.linker().operations().messages().raise(value(at), at);
        else if (instruction instanceof TypeInsnNode type && opcode == Opcodes.NEW)
            stack.push(new Operand.Blank(ClassFileCache.binaryName(type.desc)));
        else if (instruction instanceof TypeInsnNode type && opcode == Opcodes.INSTANCEOF)
            stack.push(isInstance(value(at), type.desc, at));
        else if (instruction instanceof TypeInsnNode type && opcode == Opcodes.CHECKCAST) cast(type, at);
        else new ArrayInstructions(activation, stack, at).execute(index);
    }

    private void increment(IincInsnNode increment, Location at) {
        Webs.Web local = body.webs().of(increment);
        Scalar old = Coercions.number(ValueKinds.scalar(activation.value(activation.load(local), at), at));
        activation.store(local, Scalar.of(Exprs.add(old.expr(), increment.incr)), at);
    }

    private void compute(AbstractInsnNode instruction, Location at) {
        int opcode = instruction.getOpcode();
        // The jump after a comparison takes its operands.
        if (Operators.isComparison(instruction)
                && instruction.getNext() instanceof JumpInsnNode jump
                && Operators.testsSign(jump)) return;
        Scalar last = scalar(at);
        stack.push(
                Operators.isUnary(opcode)
                        ? operators.unary(opcode, last, at)
                        : operators.binary(opcode, scalar(at), last, at));
    }

    private Expr test(JumpInsnNode jump, Location at) {
        int opcode = jump.getOpcode();
        if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL)
            return Constant.of((tested(at) instanceof Value.Null) == (opcode == Opcodes.IFNULL));
        if (opcode == Opcodes.IF_ACMPEQ || opcode == Opcodes.IF_ACMPNE) {
            Value right = tested(at);
            Value left = tested(at);
            comparedNull = left instanceof Value.Null || right instanceof Value.Null;
            Expr same = ImplicitMembers.same(right, left, at);
            return opcode == Opcodes.IF_ACMPEQ ? same : Exprs.not(same);
        }
        Scalar last = scalar(at);
        if (!Operators.testsSign(jump))
            return operators.compare(opcode - Opcodes.IF_ICMPEQ + Opcodes.IFEQ, Opcodes.LCMP, scalar(at), last, at);
        return Operators.isComparison(jump.getPrevious())
                ? operators.compare(opcode, jump.getPrevious().getOpcode(), scalar(at), last, at)
                : operators.compare(opcode, Opcodes.LCMP, last, Scalar.of(Constant.ZERO), at);
    }

    private void shuffle(int index, int opcode, Location at) {
        if (opcode == Opcodes.SWAP) {
            List<Operand> pair = stack.pop(2);
            stack.push(pair.get(1));
            stack.push(pair.get(0));
        } else if (opcode <= Opcodes.POP2) {
            stack.pop(body.webs().operandsIn(index, opcode - Opcodes.POP + 1));
        } else {
            int words = opcode < Opcodes.DUP2 ? 1 : 2;
            int count = body.webs().operandsIn(index, words);
            stack.duplicate(count, body.webs().operandsIn(index, words + (opcode - Opcodes.DUP) % 3) - count, at);
        }
    }

    private Value isInstance(Value value, String internalName, Location at) {
        activation.linker().operations().assumeNotNull(value, at);
        ClassFileCache files = activation.linker().files();
        String own = files.classOf(value, at);
        if (own != null)
            return Scalar.of(Constant.of(files.classes().isSubtype(own, ClassFileCache.binaryName(internalName))));
        JavaType type = files.named(internalName);
        if (type instanceof JavaType.RecordType || type instanceof JavaType.EnumType) return Scalar.of(Constant.FALSE);
        throw ValueKinds.classless(value, type, at);
    }

    /** Only a cast of a record or enum is checked, since no other value has a class. */
    private void cast(TypeInsnNode cast, Location at) {
        Operand operand = stack.pop();
        boolean fails = operand instanceof Operand.Plain plain
                && plain.value().isInstance()
                && isInstance(plain.value(), cast.desc, at).parts().get(0).equals(Constant.FALSE);
        if (fails)
            stack.push(ValueKinds.failedCast(
                    activation.linker().operations().emitter(),
                    activation.value(operand, at),
                    activation.linker().files().named(cast.desc),
                    at));
        else stack.push(operand);
    }

    private Value value(Location at) {
        return activation.value(stack.pop(), at);
    }

    private Value valueOrNull(Location at) {
        return activation.valueOrNull(stack.pop(), at);
    }

    private Value tested(Location at) {
        Value value = valueOrNull(at);
        activation.linker().operations().assumeNotNull(value, at);
        return value;
    }

    private Scalar scalar(Location at) {
        return ValueKinds.scalar(value(at), at);
    }
}
