package dev.kernelsmith.runtime.jvm.bytecode;

import dev.kernelsmith.format.KernelFormat;
import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the code that the JVM would otherwise supply: the classes of lambdas, and the choice between overrides. */
public final class Synthetics {
    private static final String CAPTURE = "capture";

    private final ClassFiles classes;
    private final Map<InvokeDynamicInsnNode, UserClass> closures = new IdentityHashMap<>();

    public Synthetics(ClassFiles classes) {
        this.classes = classes;
    }

    static boolean isLambda(InvokeDynamicInsnNode instruction) {
        return instruction.bsm.getOwner().equals(Type.getInternalName(LambdaMetafactory.class));
    }

    /** A call that does what the instruction does, by making a record of the captured values. */
    MethodInsnNode closure(UserClass user, InvokeDynamicInsnNode lambda) {
        UserClass closure = closures.computeIfAbsent(lambda, unused -> writeClosure(user, lambda));
        return new MethodInsnNode(Opcodes.INVOKESTATIC, closure.name(), CAPTURE, lambda.desc);
    }

    /** A static method that takes the call's operands, and calls the body that belongs to the receiver's class. */
    public ClassFiles.Member<MethodNode> dispatcher(UserClass user, MethodInsnNode call, Set<UserClass> receivers) {
        UserClass owner = classes.write(user, "Dispatch", Types.OBJECT.getInternalName());
        MethodNode method = add(owner, Opcodes.ACC_STATIC, call.name, Types.withReceiver(call.desc));
        GeneratorAdapter out = generator(method);
        // The bodies of an enum's constants are instances of the enum too, and have longer names.
        List<UserClass> ordered = receivers.stream()
                .sorted(Comparator.comparing(UserClass::name).reversed())
                .toList();
        for (int i = 0; i < ordered.size(); i++) {
            UserClass type = ordered.get(i);
            Label next = new Label();
            if (i < ordered.size() - 1) {
                out.loadArg(0);
                out.instanceOf(type.type());
                out.ifZCmp(GeneratorAdapter.EQ, next);
            }
            out.loadArg(0);
            out.checkCast(type.type());
            if (Type.getArgumentCount(call.desc) > 0) {
                out.loadArgs(1, Type.getArgumentCount(call.desc));
            }
            out.visitMethodInsn(Opcodes.INVOKESPECIAL, type.name(), call.name, call.desc, false);
            out.returnValue();
            out.mark(next);
        }
        return new ClassFiles.Member<>(owner, method);
    }

    /** A static method that takes the operands of another, and throws because the call is nested too deeply. */
    public ClassFiles.Member<MethodNode> overflow(CompiledMethod callee, int recursionDepth) {
        UserClass owner = classes.write(callee.owner(), "Overflow", Types.OBJECT.getInternalName());
        String descriptor = callee.method().desc;
        MethodNode method = add(
                owner,
                Opcodes.ACC_STATIC,
                callee.method().name,
                callee.isStatic() ? descriptor : Types.withReceiver(descriptor));
        generator(method).throwException(Type.getType(StackOverflowError.class), KernelFormat.tooDeep(recursionDepth));
        return new ClassFiles.Member<>(owner, method);
    }

    /** Gives a static method a class. */
    public ClassFiles.Member<MethodNode> holding(UserClass user, MethodNode method) {
        UserClass owner = classes.write(user, "Loop", Types.OBJECT.getInternalName());
        owner.node().methods.add(method);
        return new ClassFiles.Member<>(owner, method);
    }

    private UserClass writeClosure(UserClass user, InvokeDynamicInsnNode lambda) {
        String record = Type.getInternalName(Record.class);
        UserClass closure = classes.write(
                user, "Lambda", record, Type.getReturnType(lambda.desc).getInternalName());
        Type[] captured = Type.getArgumentTypes(lambda.desc);
        String constructor = Type.getMethodDescriptor(Type.VOID_TYPE, captured);

        GeneratorAdapter out = generator(add(closure, 0, "<init>", constructor));
        for (int i = 0; i < captured.length; i++) {
            closure.node().visitField(Opcodes.ACC_FINAL, CAPTURE + i, captured[i].getDescriptor(), null, null);
            out.loadThis();
            out.loadArg(i);
            out.putField(closure.type(), CAPTURE + i, captured[i]);
        }
        out.returnValue();

        out = generator(add(closure, Opcodes.ACC_STATIC, CAPTURE, lambda.desc));
        out.newInstance(closure.type());
        out.dup();
        for (int i = 0; i < captured.length; i++) {
            out.loadArg(i);
        }
        out.visitMethodInsn(Opcodes.INVOKESPECIAL, closure.name(), "<init>", constructor, false);
        out.returnValue();

        writeForwarder(closure, lambda);
        return closure;
    }

    /** Writes the interface's method, which converts values as {@link LambdaMetafactory} specifies. */
    private static void writeForwarder(UserClass closure, InvokeDynamicInsnNode lambda) {
        Type erased = (Type) lambda.bsmArgs[0];
        Handle body = (Handle) lambda.bsmArgs[1];
        Type instantiated = (Type) lambda.bsmArgs[2];
        MethodNode method = add(closure, 0, lambda.name, erased.getDescriptor());
        GeneratorAdapter out = generator(method);

        List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(body.getDesc())));
        method.maxStack += 2 * wanted.size();
        Type bodyOwner = Type.getObjectType(body.getOwner());
        Type result = Type.getReturnType(body.getDesc());
        if (body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            result = bodyOwner;
            out.newInstance(bodyOwner);
            out.dup();
        } else if (body.getTag() != Opcodes.H_INVOKESTATIC) {
            wanted.add(0, bodyOwner);
        }
        Type[] captured = Type.getArgumentTypes(lambda.desc);
        for (int i = 0; i < captured.length; i++) {
            out.loadThis();
            out.getField(closure.type(), CAPTURE + i, captured[i]);
        }
        for (int i = 0; i < erased.getArgumentCount(); i++) {
            out.loadArg(i);
            convert(out, erased.getArgumentTypes()[i], instantiated.getArgumentTypes()[i]);
            convert(out, instantiated.getArgumentTypes()[i], wanted.get(captured.length + i));
        }
        out.visitMethodInsn(opcode(body), body.getOwner(), body.getName(), body.getDesc(), body.isInterface());
        if (erased.getReturnType().getSort() == Type.VOID) {
            Types.pop(new InstructionAdapter(out), result);
        } else {
            convert(out, result, instantiated.getReturnType());
        }
        out.returnValue();
    }

    private static int opcode(Handle body) {
        return switch (body.getTag()) {
            case Opcodes.H_INVOKESTATIC -> Opcodes.INVOKESTATIC;
            case Opcodes.H_INVOKEVIRTUAL -> Opcodes.INVOKEVIRTUAL;
            case Opcodes.H_INVOKEINTERFACE -> Opcodes.INVOKEINTERFACE;
            default -> Opcodes.INVOKESPECIAL;
        };
    }

    private static void convert(GeneratorAdapter out, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (Types.isReference(to)) {
            out.valueOf(from);
            out.checkCast(to);
        } else if (from.equals(Type.getType(Character.class))) {
            out.unbox(Type.CHAR_TYPE);
            out.cast(Type.CHAR_TYPE, to);
        } else if (Types.isReference(from)) {
            out.unbox(to);
        } else {
            out.cast(from, to);
        }
    }

    private static MethodNode add(UserClass owner, int access, String name, String descriptor) {
        MethodNode method = new MethodNode(access, name, descriptor, null, null);
        method.maxLocals = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
        // Room for the arguments, a new object twice, and a result.
        method.maxStack = method.maxLocals + 4;
        owner.node().methods.add(method);
        return method;
    }

    private static GeneratorAdapter generator(MethodNode method) {
        return new GeneratorAdapter(method, method.access, method.name, method.desc);
    }
}
