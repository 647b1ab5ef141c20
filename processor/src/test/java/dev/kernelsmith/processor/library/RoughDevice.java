package dev.kernelsmith.processor.library;

import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Loads the library as a GPU would run it: float division and roots up to 2.5 ULP off, estimates of doubles right to 19
 * bits, and fma fused or not.
 */
public final class RoughDevice extends ClassLoader {
    private static final String PACKAGE = Hardware.class.getPackageName();
    private static final String SELF = Type.getInternalName(RoughDevice.class);
    private static final Set<String> ROUGH = Set.of("sqrt(F)F", "inverseSqrt(F)F", "exp2(F)F", "log2(F)F");

    private final boolean fuses;

    RoughDevice(boolean fuses) {
        super(fuses ? "fused" : "unfused", RoughDevice.class.getClassLoader());
        this.fuses = fuses;
    }

    public static float divide(float a, float b) {
        boolean byPowerOfTwo = Float.floatToRawIntBits(b) << 9 == 0;
        return byPowerOfTwo ? a / b : disturb(a / b);
    }

    public static float sqrt(float x) {
        return disturb(Hardware.sqrt(x));
    }

    public static float inverseSqrt(float x) {
        return disturb(Hardware.inverseSqrt(x));
    }

    public static float exp2(float x) {
        return disturb(disturb(Hardware.exp2(x)));
    }

    public static float log2(float x) {
        return Hardware.log2(x) + 0x1p-21f;
    }

    public static double roughReciprocal(double x) {
        return roughen(1 / x);
    }

    public static double roughInverseSqrt(double x) {
        return roughen(1 / Math.sqrt(x));
    }

    private static double roughen(double x) {
        return x * (1 + Double.hashCode(x) * 0x9E3779B9 * 0x1p-50);
    }

    private static float disturb(float x) {
        int bits = Float.floatToRawIntBits(x);
        boolean ordinary = Math.abs(x) > 0x1p-125f && Math.abs(x) < 0x1p127f;
        return ordinary ? Float.intBitsToFloat(bits + ((bits * 0x9E3779B9) >>> 8) % 5 - 2) : x;
    }

    Class<?> version(Class<?> type) throws ClassNotFoundException {
        return loadClass(type.getName());
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(PACKAGE) || name.equals(RoughDevice.class.getName())) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        }
        try (InputStream in = getParent().getResourceAsStream(name.replace('.', '/') + ".class")) {
            ClassWriter writer = new ClassWriter(0);
            new ClassReader(in).accept(new Rewriter(writer), 0);
            byte[] bytes = writer.toByteArray();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    private final class Rewriter extends ClassVisitor {
        Rewriter(ClassVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public MethodVisitor visitMethod(
                int access, String name, String descriptor, String signature, String[] thrown) {
            return new MethodVisitor(api, super.visitMethod(access, name, descriptor, signature, thrown)) {
                @Override
                public void visitInsn(int opcode) {
                    if (opcode == Opcodes.FDIV) {
                        super.visitMethodInsn(Opcodes.INVOKESTATIC, SELF, "divide", "(FF)F", false);
                    } else {
                        super.visitInsn(opcode);
                    }
                }

                @Override
                public void visitMethodInsn(int opcode, String owner, String callee, String type, boolean onInterface) {
                    String target = callee.startsWith("rough") ? SELF : owner;
                    if (owner.equals(Type.getInternalName(Hardware.class))) {
                        target = fuses && callee.equals("fma")
                                ? "java/lang/Math"
                                : ROUGH.contains(callee + type) ? SELF : owner;
                    }
                    super.visitMethodInsn(opcode, target, callee, type, onInterface);
                }
            };
        }
    }
}
