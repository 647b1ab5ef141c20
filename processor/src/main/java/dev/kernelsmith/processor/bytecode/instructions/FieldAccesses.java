package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.bytecode.calls.Linker;
import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.bytecode.flow.Body;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Classes;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;

/** Translates one instruction that reads or writes a field. */
public final class FieldAccesses {
    public static final String SWITCH_MAP = "$SwitchMap$";
    public static final String INITIALISER = "<clinit>";

    private final Activation activation;
    private final OperandStack stack;
    private final Location at;
    private final Linker linker;
    private final Classes classes;

    FieldAccesses(Activation activation, OperandStack stack, Location at) {
        this.activation = activation;
        this.stack = stack;
        this.at = at;
        linker = activation.linker();
        classes = linker.files().classes();
    }

    void execute(FieldInsnNode access) {

        if (access.getOpcode() == Opcodes.PUTSTATIC) {
            throw Problem.STATIC_STATE.at(at, access.name, "Write the result to an array parameter");
        } else if (access.getOpcode() == Opcodes.PUTFIELD) {
            Value value = activation.value(stack.pop(), at);
            if (stack.pop() != Operand.Special.UNFINISHED)
                throw Problem.INSTANCE_STATE.at(at, "the field " + access.name);
            activation.storeField(access.name, value, at);
        } else if (access.getOpcode() == Opcodes.GETFIELD) {
            stack.push(linker.operations().read(activation.followed(stack.pop(), at), field(access), at));
        } else if (Body.readsAssertionStatus(access)) {
            Expr enabled = new Input.AssertionsEnabled(
                    classes.topLevelClass(activation.body().className()));
            stack.push(Scalar.of(Exprs.not(enabled)));
        } else if (access.name.startsWith(SWITCH_MAP)) {
            stack.push(switchMap(access));
        } else if (access.owner.equals("java/lang/System")) {
            if (!access.name.equals("out")) throw Problem.PRINT.at(at, "only System.out is available");
            stack.push(Operand.Special.STANDARD_OUTPUT);
        } else {
            stack.push(linker.operations().read(null, field(access), at));
        }
    }

    private JavaField field(FieldInsnNode access) {
        String owner = ClassFileCache.binaryName(access.owner);
        JavaField field = classes.field(owner, access.name);
        if (field != null) return field;
        // javac's model has no anonymous classes, such as the bodies of enum constants.
        ClassNode body = linker.files().read(owner, at);
        if ((body.access & Opcodes.ACC_ENUM) == 0) throw Problem.NO_CODE.at(at, owner + "." + access.name);
        field = body.fields.stream().anyMatch(own -> own.name.equals(access.name))
                ? null
                : classes.field(ClassFileCache.binaryName(body.superName), access.name);
        if (field == null) throw ValueKinds.unreadableField(at);
        return field;
    }

    /** Follows the statements {@code map[Enum.CONSTANT.ordinal()] = number} in the initialiser of javac's class. */
    private Operand switchMap(FieldInsnNode map) {
        ClassNode owner = linker.files().read(ClassFileCache.binaryName(map.owner), at);
        linker.assumeUnchanged(owner, INITIALISER);
        List<AbstractInsnNode> code = ClassFileCache.initialiser(owner);
        Map<String, Integer> numbers = new HashMap<>();
        List<String> constants = List.of();
        for (int i = 0; i < code.size(); i++) {
            if (code.get(i) instanceof FieldInsnNode read
                    && read.getOpcode() == Opcodes.GETSTATIC
                    && read.name.equals(map.name)
                    && code.get(i + 1) instanceof FieldInsnNode constant
                    && linker.files().named(constant.owner) instanceof JavaType.EnumType type
                    && Operators.constant(code.get(i + 3), at).parts().get(0) instanceof Constant number) {
                constants = type.constants();
                numbers.put(constant.name, number.intValue());
            }
        }
        return new Operand.SwitchMap(
                constants.stream().map(name -> numbers.getOrDefault(name, 0)).toList());
    }
}
