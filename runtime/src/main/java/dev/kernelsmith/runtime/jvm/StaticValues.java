package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;

/** Reads {@code static final} fields from the loaded classes, whose initialisers must not run a second time. */
final class StaticValues {
    private StaticValues() {}

    static @Nullable Object read(KernelDescriptor kernel, ClassFiles.StaticVariable field) {
        Class<?> owner = field.owner();
        FieldNode node = field.node();
        String name = owner.getName() + "." + node.name;
        if ((node.access & Opcodes.ACC_FINAL) == 0) {
            throw new UnsupportedCodeException("it reads " + name + ", which is not final");
        }
        if (node.name.equals("$assertionsDisabled")
                && !owner.getModule().isOpen(owner.getPackageName(), module(kernel))) {
            return !owner.getNestHost().desiredAssertionStatus();
        }
        Class<?> type = MethodType.fromMethodDescriptorString("()" + node.desc, owner.getClassLoader())
                .returnType();
        try {
            return lookupIn(owner, kernel)
                    .findStaticVarHandle(owner, node.name, type)
                    .get();
        } catch (ReflectiveOperationException e) {
            throw new UnsupportedCodeException(
                    "it may not read " + name + ". Open the package " + owner.getPackageName() + " to "
                            + module(kernel),
                    e);
        }
    }

    private static MethodHandles.Lookup lookupIn(Class<?> owner, KernelDescriptor kernel)
            throws IllegalAccessException {
        boolean open = owner.getModule().isOpen(owner.getPackageName(), module(kernel));
        return open ? MethodHandles.privateLookupIn(owner, kernel.lookup()) : kernel.lookup();
    }

    private static Module module(KernelDescriptor kernel) {
        return kernel.lookup().lookupClass().getModule();
    }
}
