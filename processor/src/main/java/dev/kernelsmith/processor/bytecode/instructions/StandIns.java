package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.bytecode.classes.ClassFileCache;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.calls.Sketches;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** On the way to a throw, puts a sketch in place of an object that a GPU cannot make. */
final class StandIns {
    private final Activation activation;
    private final OperandStack stack;
    private final Location at;

    StandIns(Activation activation, OperandStack stack, Location at) {
        this.activation = activation;
        this.stack = stack;
        this.at = at;
    }

    static boolean makesObject(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call)
            return call.desc.endsWith(";") || call.name.equals(JavaMethod.CONSTRUCTOR);
        if (instruction instanceof InvokeDynamicInsnNode call) return call.desc.endsWith(";");
        if (instruction instanceof FieldInsnNode field)
            return field.getOpcode() == Opcodes.GETSTATIC && field.desc.endsWith(";");
        return instruction instanceof LdcInsnNode load && load.cst instanceof org.objectweb.asm.Type;
    }

    void attempt(AbstractInsnNode instruction, Runnable translation) {
        List<Operand> before = stack.contents();
        Optional<Value> translated = activation.linker().caller().attempt(() -> {
            translation.run();
            return Value.None.VOID;
        });
        if (translated.isPresent()) return;
        stack.reset(before);
        if (instruction instanceof MethodInsnNode call) stack.push(call(call));
        else if (instruction instanceof InvokeDynamicInsnNode call)
            stack.push(Sketches.ofCall(call.name, arguments(call.desc, 0)));
        else stack.push(Sketches.ofCode(instruction instanceof FieldInsnNode field ? field.name : "a class"));
    }

    private Value call(MethodInsnNode call) {
        String owner = ClassFileCache.binaryName(call.owner);
        if (!call.name.equals(JavaMethod.CONSTRUCTOR))
            return Sketches.ofCall(call.name, arguments(call.desc, call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1));
        List<Value> arguments = arguments(call.desc, 0);
        if (!(stack.pop() instanceof Operand.Blank)) throw Problem.ALLOCATION.at(at);
        // The copy of the new object.
        stack.pop();
        return activation.linker().isException(owner)
                ? Sketches.ofException(owner, arguments)
                : Sketches.ofCall("new " + owner.replaceAll(".*[.$]", ""), arguments);
    }

    private List<Value> arguments(String descriptor, int receivers) {
        int count = org.objectweb.asm.Type.getArgumentCount(descriptor);
        List<Value> values = stack.pop(count + receivers).stream()
                .map(operand -> operand instanceof Operand.Builder builder
                        ? builder.text()
                        : activation.valueOrNull(operand, at))
                .toList();
        List<JavaType> types = activation.linker().files().parameters(descriptor);
        List<Value> typed = activation.linker().coercions().to(types, values.subList(receivers, values.size()), at);
        return Stream.concat(values.stream().limit(receivers), typed.stream()).toList();
    }
}
