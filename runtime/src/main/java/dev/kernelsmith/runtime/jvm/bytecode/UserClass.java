package dev.kernelsmith.runtime.jvm.bytecode;

import dev.kernelsmith.intrinsic.Float4;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/**
 * A class that gets copied: one of the program's, a vector type, or one that {@link Synthetics} wrote.
 *
 * @param host the loaded class, or for a written one the class in whose loader its names are resolved
 */
public record UserClass(Class<?> host, ClassNode node, boolean isWritten) {
    public String name() {
        return node.name;
    }

    public Type type() {
        return Type.getObjectType(node.name);
    }

    public boolean isInterface() {
        return (node.access & Opcodes.ACC_INTERFACE) != 0;
    }

    /** Also true of the body of a constant. */
    public boolean isEnum() {
        return (node.access & Opcodes.ACC_ENUM) != 0;
    }

    /** Also true of a final class whose fields are all final, which a kernel treats alike. */
    public boolean isRecord() {
        return Type.getInternalName(Record.class).equals(node.superName) || isImmutableClass();
    }

    boolean isImmutableClass() {
        return !isWritten
                && (node.access & Opcodes.ACC_FINAL) != 0
                && List.of(Types.OBJECT.getInternalName(), Type.getInternalName(Number.class))
                        .contains(node.superName)
                && node.fields.stream()
                        .allMatch(field -> (field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_FINAL)) != 0);
    }

    /** Whether this is {@code Float4} or the like, which belongs to the language rather than to the program. */
    public boolean isVector() {
        return !isWritten && host.getPackageName().equals(Float4.class.getPackageName());
    }

    public String sourceFile() {
        return node.sourceFile != null ? node.sourceFile : node.name.replaceAll(".*/|\\$.*", "") + ".java";
    }

    @Override
    public String toString() {
        return type().getClassName();
    }
}
