package dev.kernelsmith.runtime.jvm;

import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** A class with the name and source file of a user's, holding the static members that a kernel reaches. */
final class ClassCopy {
    private static final int PUBLIC_STATIC = Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC;

    private final String name;
    private final ClassWriter writer = newWriter();
    private final InstructionAdapter initialiser;
    private final Set<String> methods = new HashSet<>();
    private final Set<String> fields = new HashSet<>();

    ClassCopy(ClassNode original) {
        name = original.name;
        writer.visit(original.version, Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL, name, null, "java/lang/Object", null);
        writer.visitSource(Code.sourceFile(original), original.sourceDebug);
        // The code has these inlined, but a debugger evaluates them by name.
        for (FieldNode field : original.fields) {
            if (field.value != null && (field.access & Opcodes.ACC_STATIC) != 0) {
                fields.add(field.name);
                writer.visitField(PUBLIC_STATIC | Opcodes.ACC_FINAL, field.name, field.desc, null, field.value);
            }
        }
        initialiser = addMethod("<clinit>", "()V");
    }

    static ClassWriter newWriter() {
        return new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
            @Override
            protected String getCommonSuperClass(String first, String second) {
                // In a kernel, objects of different classes meet only in dead locals and in the arguments of prints.
                return "java/lang/Object";
            }
        };
    }

    String name() {
        return name;
    }

    /** A helper that is copied for several callers keeps its own name once, and is then numbered. */
    String freeName(String method, String descriptor) {
        String free = method;
        for (int number = 2; !methods.add(free + descriptor); number++) {
            free = method + "$" + number;
        }
        return free;
    }

    InstructionAdapter addMethod(String method, String descriptor) {
        InstructionAdapter out =
                new InstructionAdapter(writer.visitMethod(PUBLIC_STATIC, method, descriptor, null, null));
        out.visitCode();
        return out;
    }

    boolean hasField(String field) {
        return fields.contains(field);
    }

    /** Adds a field that is initialised from the loader's constant of this number. */
    void addField(FieldNode field, int constant) {
        fields.add(field.name);
        writer.visitField(PUBLIC_STATIC | Opcodes.ACC_FINAL, field.name, field.desc, null, null);
        initialiser.tconst(Type.getObjectType(name));
        initialiser.iconst(constant);
        initialiser.invokestatic(
                Type.getInternalName(CopyLoader.class), "constant", "(Ljava/lang/Class;I)Ljava/lang/Object;", false);
        Types.castFromObject(initialiser, Type.getType(field.desc));
        initialiser.putstatic(name, field.name, field.desc);
    }

    byte[] finish() {
        initialiser.areturn(Type.VOID_TYPE);
        initialiser.visitMaxs(0, 0);
        return writer.toByteArray();
    }
}
