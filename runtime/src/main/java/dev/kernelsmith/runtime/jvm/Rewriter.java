package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.MethodNode;

/** Writes the classes that hold a kernel's copied methods, and loads them. */
final class Rewriter {
    static final Type INVOCATION = Type.getType(Invocation.class);

    /** A copied method. */
    record Copy(String owner, String name, String descriptor) {
        void call(InstructionAdapter out) {
            out.invokestatic(owner, name, descriptor, false);
        }
    }

    private final KernelDescriptor kernel;
    private final Tracing tracing;
    private final ClassFiles classes;
    private final Accessors accessors;
    private final Map<Class<?>, ClassCopy> classCopies = new HashMap<>();
    private final Map<Plan, Copy> copies = new HashMap<>();
    private final List<Site> sites = new ArrayList<>();
    private final List<@Nullable Object> constants = new ArrayList<>();
    private int savedWords;
    private int savedReferences;

    Rewriter(KernelDescriptor kernel, Tracing tracing, ClassFiles classes) {
        this.kernel = kernel;
        this.tracing = tracing;
        this.classes = classes;
        accessors = new Accessors(tracing);
    }

    Entry load(Plan kernelPlan) {
        try {
            Map<String, byte[]> files = new HashMap<>();
            files.put(EntryWriter.CLASS, EntryWriter.write(kernel, copy(kernelPlan, true)));
            files.put(Accessors.CLASS, accessors.finish());
            for (ClassCopy copy : classCopies.values()) {
                if (files.put(copy.name(), copy.finish()) != null) {
                    throw new UnsupportedCodeException("it uses two classes that are called " + copy.name());
                }
            }
            return new CopyLoader(files, constants).newEntry();
        } catch (MethodTooLargeException | ClassTooLargeException e) {
            throw new UnsupportedCodeException(
                    "with its checks added it is too large for the JVM (" + e.getMessage()
                            + "). Move a part of it into a helper",
                    e);
        }
    }

    Copy copyHelper(Plan plan) {
        return copy(plan, false);
    }

    private Copy copy(Plan plan, boolean isKernel) {
        Copy copy = copies.get(plan);
        if (copy == null) {
            MethodNode method = plan.code().method();
            ClassCopy owner = classCopy(plan.code().owner());
            String descriptor = method.desc.replace(")", INVOCATION.getDescriptor() + ")");
            copy = new Copy(owner.name(), owner.freeName(method.name, descriptor), descriptor);
            copies.put(plan, copy);
            new MethodRewriter(this, plan, isKernel, owner.addMethod(copy.name(), descriptor)).write();
        }
        return copy;
    }

    /** Gives the copy of the field's class that field, with the original's value, and returns that class's name. */
    String copyField(ClassFiles.StaticVariable field) {
        ClassCopy owner = classCopy(field.owner());
        if (!owner.hasField(field.node().name)) {
            owner.addField(field.node(), constants.size());
            constants.add(StaticValues.read(kernel, field));
        }
        return owner.name();
    }

    private ClassCopy classCopy(Class<?> type) {
        return classCopies.computeIfAbsent(type, original -> new ClassCopy(classes.read(original)));
    }

    <S extends Site> S addSite(IntFunction<S> withNumber) {
        S site = withNumber.apply(sites.size());
        sites.add(site);
        return site;
    }

    /** Reserves a place in every {@link Invocation} for a value of this type. */
    int reserve(Type type) {
        return Types.isReference(type) ? savedReferences++ : savedWords++;
    }

    Tracing tracing() {
        return tracing;
    }

    ClassFiles classes() {
        return classes;
    }

    Accessors accessors() {
        return accessors;
    }

    List<Site> sites() {
        return List.copyOf(sites);
    }

    int savedWords() {
        return savedWords;
    }

    int savedReferences() {
        return savedReferences;
    }
}
