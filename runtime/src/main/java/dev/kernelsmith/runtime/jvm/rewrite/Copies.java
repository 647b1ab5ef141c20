package dev.kernelsmith.runtime.jvm.rewrite;

import dev.kernelsmith.runtime.jvm.bytecode.ClassFiles;
import dev.kernelsmith.runtime.jvm.bytecode.Originals;
import dev.kernelsmith.runtime.jvm.bytecode.OutsideCall;
import dev.kernelsmith.runtime.jvm.bytecode.UnsupportedCodeException;
import dev.kernelsmith.runtime.jvm.bytecode.UserClass;
import dev.kernelsmith.runtime.jvm.run.CopyLoader;
import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/** The copied classes of one kernel. Every class that a copy names is copied too, if only as an empty shell. */
final class Copies {
    private final ClassFiles classes;
    private final Originals originals;
    private final Map<UserClass, ClassCopy> copies = new HashMap<>();
    private final List<@Nullable Object> constants = new ArrayList<>();

    Copies(ClassFiles classes, Originals originals) {
        this.classes = classes;
        this.originals = originals;
    }

    ClassCopy of(UserClass type) {
        ClassCopy copy = copies.get(type);
        if (copy == null) {
            copy = new ClassCopy(type);
            copies.put(type, copy);
            addRelatives(type);
        }
        return copy;
    }

    /** Copies the classes in a type that {@code user} names. */
    void need(UserClass user, Type type) {
        switch (type.getSort()) {
            case Type.ARRAY -> need(user, type.getElementType());
            case Type.METHOD -> {
                need(user, type.getReturnType());
                Stream.of(type.getArgumentTypes()).forEach(argument -> need(user, argument));
            }
            case Type.OBJECT ->
                Optional.ofNullable(classes.find(user, type.getInternalName())).ifPresent(this::of);
            default -> {}
        }
    }

    /** Makes sure that the field is there, and returns the name of the class in which to look for it. */
    String needField(UserClass user, FieldInsnNode access) {
        ClassFiles.Member<FieldNode> field = classes.field(user, access);
        if (field == null) {
            return access.owner;
        }
        ClassCopy owner = of(field.owner());
        if (access.getOpcode() != Opcodes.GETSTATIC) {
            owner.addInstanceField(field.node());
        } else if (!owner.hasField(field.node().name)) {
            Object value = originals.staticValue(field);
            needClassesOf(value);
            owner.addStaticField(field.node(), constants.size());
            constants.add(value);
        }
        return owner.name();
    }

    /** A method that makes the call. */
    Rewriter.Copy bridge(OutsideCall call) {
        ClassCopy holder = of(call.holder());
        FieldNode target = new FieldNode(0, "target", Type.getDescriptor(MethodHandle.class), null, null);
        if (!holder.hasField(target.name)) {
            holder.addStaticField(target, constants.size());
            constants.add(call.target(originals));
            GeneratorAdapter out = new GeneratorAdapter(
                    holder.addMethod(call.name, call.desc, true), Opcodes.ACC_STATIC, call.name, call.desc);
            out.visitFieldInsn(Opcodes.GETSTATIC, holder.name(), target.name, target.desc);
            out.loadArgs();
            out.visitMethodInsn(
                    Opcodes.INVOKEVIRTUAL, Type.getInternalName(MethodHandle.class), "invokeExact", call.desc, false);
            out.returnValue();
            out.visitMaxs(0, 0);
        }
        return new Rewriter.Copy(Opcodes.INVOKESTATIC, holder.name(), call.name, call.desc, false);
    }

    /** Adds the copies to these class files, and makes a loader for all. */
    CopyLoader load(Map<String, byte[]> files, CallSite poll) {
        for (ClassCopy copy : copies.values()) {
            if (files.put(copy.name(), copy.finish()) != null) {
                throw new UnsupportedCodeException("it uses two classes that are called " + copy.name());
            }
        }
        return new CopyLoader(files, constants, originals, poll);
    }

    /** A value may be of a class that no instruction names. */
    private void needClassesOf(@Nullable Object value) {
        if (value instanceof Object[] elements) {
            Stream.of(elements).forEach(this::needClassesOf);
        } else if ((value instanceof Record || value instanceof Enum<?>) && ClassFiles.isCopied(value.getClass())) {
            of(classes.read(value.getClass()));
        }
    }

    private void addRelatives(UserClass type) {
        classes.interfaces(type).forEach(this::of);
        if (type.isRecord()) {
            type.node().fields.stream()
                    .filter(field -> (field.access & Opcodes.ACC_STATIC) == 0)
                    .forEach(field -> need(type, Type.getType(field.desc)));
        } else if (type.isEnum()) {
            need(type, Type.getObjectType(type.node().superName));
            needClassesOf(type.host().getEnumConstants());
        }
    }
}
