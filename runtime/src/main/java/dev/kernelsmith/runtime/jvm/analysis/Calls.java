package dev.kernelsmith.runtime.jvm.analysis;

import dev.kernelsmith.runtime.descriptor.Declaration;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Reduction;
import dev.kernelsmith.runtime.jvm.bytecode.ArrayLoops;
import dev.kernelsmith.runtime.jvm.bytecode.ClassFiles;
import dev.kernelsmith.runtime.jvm.bytecode.CompiledMethod;
import dev.kernelsmith.runtime.jvm.bytecode.Instructions;
import dev.kernelsmith.runtime.jvm.bytecode.Originals;
import dev.kernelsmith.runtime.jvm.bytecode.Place;
import dev.kernelsmith.runtime.jvm.bytecode.SearchLoops;
import dev.kernelsmith.runtime.jvm.bytecode.Simplifier;
import dev.kernelsmith.runtime.jvm.bytecode.Synthetics;
import dev.kernelsmith.runtime.jvm.bytecode.UserClass;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Finds the code that each call runs. Every call in a copy is direct, since its target has a plan of its own. */
final class Calls {
    /** A method, with the place that stands for all its lines if they are not the user's. */
    private record Version(MethodNode method, @Nullable Place place) {}

    private record Choice(AbstractInsnNode call, Set<UserClass> receivers) {}

    private final ClassFiles classes;
    private final Synthetics synthetics;
    private final Map<MethodNode, MethodNode> simplified = new IdentityHashMap<>();
    private final Map<Version, CompiledMethod> codes = new HashMap<>();
    private final Map<Map.Entry<CompiledMethod, Integer>, CompiledMethod> arrayLoops = new HashMap<>();
    private final Map<Choice, CompiledMethod> dispatchers = new HashMap<>();
    private final Map<CompiledMethod, CompiledMethod> overflows = new HashMap<>();

    Calls(ClassFiles classes) {
        this.classes = classes;
        synthetics = new Synthetics(classes);
    }

    CompiledMethod kernel(KernelDescriptor kernel) {
        Type[] types = kernel.declarations().stream()
                .map(Declaration::type)
                .map(Type::getType)
                .toArray(Type[]::new);
        Reduction reduction = kernel.reduction();
        return declared(
                kernel, kernel.method(), reduction == null ? Type.VOID_TYPE : Type.getType(reduction.type()), types);
    }

    /** A method of the kernel's class. */
    CompiledMethod declared(KernelDescriptor kernel, String name, Type result, Type... parameters) {
        UserClass owner = classes.read(kernel.owner());
        ClassFiles.Member<MethodNode> method =
                classes.method(owner, name, Type.getMethodDescriptor(result, parameters));
        if (method == null) {
            throw ClassFiles.missing(owner, name);
        }
        return code(method, null);
    }

    /** The code that this call runs with these operands, or null if that is the JDK's or an operation of the device. */
    @Nullable
    CompiledMethod target(CompiledMethod caller, int index, List<Fact> operands) {
        MethodInsnNode call = (MethodInsnNode) caller.instruction(index);
        boolean searches = SearchLoops.replaces(call);
        if (searches || (ArrayLoops.replaces(call) && !operands.get(0).isEnumValues())) {
            return arrayLoops.computeIfAbsent(
                    Map.entry(caller, index),
                    unused -> code(
                            synthetics.holding(
                                    caller.owner(),
                                    searches ? SearchLoops.write(call) : ArrayLoops.write(caller, index)),
                            caller.place(index)));
        }
        UserClass owner = classes.find(caller.owner(), call.owner);
        if (call.getOpcode() == Opcodes.INVOKESTATIC || call.getOpcode() == Opcodes.INVOKESPECIAL) {
            return owner == null ? null : direct(caller, index, owner);
        }
        Set<UserClass> known = operands.get(0).types();
        ClassFiles.Member<MethodNode> named = owner == null ? null : classes.method(owner, call.name, call.desc);
        if (named != null && (named.node().access & Opcodes.ACC_PRIVATE) != 0) {
            return target(caller, index, named);
        }
        Set<UserClass> receivers = new TreeSet<>(Comparator.comparing(UserClass::name));
        for (UserClass type : known.isEmpty() && owner != null ? Set.of(owner) : known) {
            addInstantiable(caller, index, type, receivers);
        }
        UserClass constant = receivers.size() > 1 ? namedConstant(caller, index) : null;
        return virtual(caller, index, constant == null ? receivers : Set.of(constant));
    }

    /** What runs in place of a method that would be nested in itself too deeply. */
    CompiledMethod overflow(CompiledMethod callee, int recursionDepth) {
        return overflows.computeIfAbsent(
                callee, unused -> code(synthetics.overflow(callee, recursionDepth), callee.place(0)));
    }

    /** The class of the call's receiver, if that is an enum constant which the call names. */
    private @Nullable UserClass namedConstant(CompiledMethod caller, int index) {
        if (!(caller.receiverOf(index) instanceof FieldInsnNode read) || read.getOpcode() != Opcodes.GETSTATIC) {
            return null;
        }
        ClassFiles.Member<FieldNode> field = classes.field(caller.owner(), read);
        return field == null || (field.node().access & Opcodes.ACC_ENUM) == 0
                ? null
                : classes.read(Originals.enumConstant(field).getClass());
    }

    private @Nullable CompiledMethod direct(CompiledMethod caller, int index, UserClass owner) {
        MethodInsnNode call = (MethodInsnNode) caller.instruction(index);
        ClassFiles.Member<MethodNode> method = call.name.equals(Simplifier.CONSTRUCTOR)
                ? classes.method(owner, "<init>", call.desc.substring(0, call.desc.indexOf(')')) + ")V")
                : classes.method(owner, call.name, call.desc);
        if (method == null) {
            throw ClassFiles.missing(owner, call.name);
        }
        return target(caller, index, method);
    }

    private @Nullable CompiledMethod virtual(CompiledMethod caller, int index, Set<UserClass> receivers) {
        MethodInsnNode call = (MethodInsnNode) caller.instruction(index);
        Set<Optional<ClassFiles.Member<MethodNode>>> bodies = new HashSet<>();
        receivers.forEach(type -> bodies.add(Optional.ofNullable(classes.method(type, call.name, call.desc))));
        if (bodies.size() <= 1) {
            return bodies.stream()
                    .flatMap(Optional::stream)
                    .findFirst()
                    .map(method -> target(caller, index, method))
                    .orElse(null);
        }
        if (bodies.contains(Optional.<ClassFiles.Member<MethodNode>>empty())) {
            throw caller.unsupported(index, "a call of " + call.name + ", which only some of its receivers override,");
        }
        return dispatchers.computeIfAbsent(
                new Choice(call, receivers),
                unused -> code(synthetics.dispatcher(caller.owner(), call, receivers), caller.place(index)));
    }

    private @Nullable CompiledMethod target(CompiledMethod caller, int index, ClassFiles.Member<MethodNode> method) {
        if (Instructions.isGeneratedForRecord(method.node())) {
            return null;
        }
        boolean hidden = method.owner().isVector() || method.owner().isWritten();
        return code(method, hidden ? caller.place(index) : null);
    }

    private void addInstantiable(CompiledMethod caller, int index, UserClass type, Set<UserClass> found) {
        if ((type.node().access & Opcodes.ACC_FINAL) != 0
                || (type.isEnum() && !type.host().isEnum())) {
            found.add(type);
        } else if (type.isEnum()) {
            for (Object constant : type.host().getEnumConstants()) {
                found.add(classes.read(constant.getClass()));
            }
        } else if (type.isInterface() && type.host().isSealed()) {
            for (Class<?> permitted : type.host().getPermittedSubclasses()) {
                addInstantiable(caller, index, classes.read(permitted), found);
            }
        } else {
            throw caller.unsupported(index, "a call on a " + type + " whose class is not known");
        }
    }

    private CompiledMethod code(ClassFiles.Member<MethodNode> method, @Nullable Place place) {
        return codes.computeIfAbsent(
                new Version(method.node(), place),
                unused -> new CompiledMethod(
                        method.owner(),
                        simplified.computeIfAbsent(
                                method.node(), node -> Simplifier.simplify(classes, synthetics, method.owner(), node)),
                        place));
    }
}
