package dev.kernelsmith.processor.bytecode;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.zip.CRC32;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the lines of a launcher's digests file, as {@code docs/kernel-format.md} lays down. */
public final class DigestLines {
    private DigestLines() {}

    /**
     * {@return the line of a class, and those of the classes in which javac keeps its switches on enums}
     *
     * @param classFiles gives a class file by its binary name. A class that has none gets no line.
     */
    public static List<String> of(
            String binaryName, Collection<String> methods, Function<String, Optional<byte[]>> classFiles) {
        byte[] bytes = classFiles.apply(binaryName).orElse(null);
        if (bytes == null) return List.of();
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        StringBuilder line = new StringBuilder(binaryName.substring(binaryName.lastIndexOf('.') + 1));
        line.append(' ').append(Long.toHexString(checksum.getValue()));
        ClassNode owner = new ClassNode();
        try {
            new ClassReader(bytes).accept(owner, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        } catch (IllegalArgumentException newerThanAsm) {
            return List.of(line.toString());
        }
        Set<String> names = new TreeSet<>(methods);
        Set<String> switchMaps = new TreeSet<>();
        addWhatJavacSplitOff(owner, names, switchMaps);
        for (String name : names) line.append(' ').append(name).append(' ').append(Digests.of(owner, name));
        List<String> lines = new ArrayList<>(List.of(line.toString()));
        switchMaps.remove(binaryName);
        for (String holder : switchMaps) lines.addAll(of(holder, List.of(FieldAccesses.INITIALISER), classFiles));
        return lines;
    }

    /** A lambda's body becomes a method of its own, and the labels of a switch on an enum go to another class. */
    private static void addWhatJavacSplitOff(ClassNode owner, Set<String> names, Set<String> switchMaps) {
        Set<MethodNode> scanned = new HashSet<>();
        int known;
        do {
            known = names.size();
            for (MethodNode method : owner.methods) {
                if (!names.contains(method.name) || !scanned.add(method)) continue;
                for (AbstractInsnNode instruction : method.instructions) {
                    if (instruction instanceof InvokeDynamicInsnNode call) addLambdas(call, names);
                    if (instruction instanceof FieldInsnNode field && field.name.startsWith(FieldAccesses.SWITCH_MAP))
                        switchMaps.add(ClassFiles.binaryName(field.owner));
                }
            }
        } while (names.size() > known);
    }

    private static void addLambdas(InvokeDynamicInsnNode call, Set<String> names) {
        for (Object argument : call.bsmArgs) {
            if (argument instanceof Handle target && target.getName().startsWith("lambda$"))
                names.add(target.getName());
        }
    }
}
