package dev.kernelsmith.runtime.jvm.bytecode;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldNode;

/** Reads fields of the loaded classes and their instances. Their initialisers must not run a second time. */
public final class Originals {
    private final MethodHandles.Lookup lookup;

    public Originals(KernelDescriptor kernel) {
        lookup = kernel.lookup();
    }

    /** The value of a {@code static final} field. */
    public @Nullable Object staticValue(ClassFiles.Member<FieldNode> field) {
        Class<?> owner = field.owner().host();
        FieldNode node = field.node();
        if ((node.access & Opcodes.ACC_FINAL) == 0) {
            throw new UnsupportedCodeException("it reads " + field.owner() + "." + node.name + ", which is not final");
        }
        if (Initialisers.isSwitchMap(node)) {
            return Initialisers.switchMap(field);
        }
        if ((node.access & Opcodes.ACC_ENUM) != 0) {
            return enumConstant(field);
        }
        if (owner.isEnum() && node.name.equals(Instructions.ENUM_VALUES)) {
            return owner.getEnumConstants();
        }
        if (node.name.equals("$assertionsDisabled") && !isOpen(owner)) {
            return !owner.getNestHost().desiredAssertionStatus();
        }
        Class<?> type = MethodType.fromMethodDescriptorString("()" + node.desc, owner.getClassLoader())
                .returnType();
        try {
            return lookupIn(owner).findStaticVarHandle(owner, node.name, type).get();
        } catch (ReflectiveOperationException e) {
            throw inaccessible(owner, node.name, e);
        }
    }

    public static Object enumConstant(ClassFiles.Member<FieldNode> field) {
        return Stream.of(field.owner().host().getEnumConstants())
                .filter(constant -> ((Enum<?>) constant).name().equals(field.node().name))
                .findFirst()
                .orElseThrow(() -> ClassFiles.missing(field.owner(), field.node().name));
    }

    /** A field that {@code owner} declares. Of a record in a closed package, only the accessor is within reach. */
    public @Nullable Object instanceValue(Object instance, Class<?> owner, String name) {
        try {
            if (owner.isRecord() && !isOpen(owner)) {
                MethodHandle accessor = lookup.unreflect(owner.getDeclaredMethod(name));
                return MethodHandleProxies.asInterfaceInstance(Supplier.class, accessor.bindTo(instance))
                        .get();
            }
            return lookupIn(owner)
                    .unreflectVarHandle(owner.getDeclaredField(name))
                    .get(instance);
        } catch (ReflectiveOperationException e) {
            throw inaccessible(owner, name, e);
        }
    }

    /** What an instruction with this opcode reads or calls. The type of a constructor returns what it makes. */
    MethodHandle member(Class<?> owner, int opcode, String name, MethodType type) {
        try {
            MethodHandles.Lookup inside = lookupIn(owner);
            return switch (opcode) {
                case Opcodes.GETSTATIC -> inside.findStaticGetter(owner, name, type.returnType());
                case Opcodes.INVOKESTATIC -> inside.findStatic(owner, name, type);
                case Opcodes.INVOKEVIRTUAL -> inside.findVirtual(owner, name, type);
                default -> inside.findConstructor(owner, type.changeReturnType(void.class));
            };
        } catch (ReflectiveOperationException e) {
            throw inaccessible(owner, name, e);
        }
    }

    private MethodHandles.Lookup lookupIn(Class<?> owner) throws IllegalAccessException {
        return isOpen(owner) ? MethodHandles.privateLookupIn(owner, lookup) : lookup;
    }

    private boolean isOpen(Class<?> owner) {
        return owner.getModule().isOpen(owner.getPackageName(), module());
    }

    private Module module() {
        return lookup.lookupClass().getModule();
    }

    private UnsupportedCodeException inaccessible(Class<?> owner, String field, Throwable cause) {
        return new UnsupportedCodeException(
                "it may not read " + owner.getName() + "." + field + ". Open the package " + owner.getPackageName()
                        + " to " + module(),
                cause);
    }
}
