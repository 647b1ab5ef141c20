package dev.kernelsmith.runtime.staleness;

import dev.kernelsmith.format.FieldOrder;
import dev.kernelsmith.format.bytecode.Digests;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.Assumption;
import dev.kernelsmith.runtime.descriptor.DigestsFile;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Compares what a kernel's WGSL was made from with the loaded classes. */
public final class Assumptions {
    /** Whether a launcher's digests file, which all its kernels share, has been found to hold. */
    private static final ClassValue<AtomicBoolean> CONFIRMED = new ClassValue<>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> launcher) {
            return new AtomicBoolean();
        }
    };

    private final KernelDescriptor kernel;
    private final Map<Class<?>, ClassNode> parsed = new HashMap<>();

    private Assumptions(KernelDescriptor kernel) {
        this.kernel = kernel;
    }

    /** Throws {@link GpuException} if one of the kernel's assumptions does not hold, or cannot be checked. */
    public static void check(KernelDescriptor kernel) {
        Assumptions assumptions = new Assumptions(kernel);
        for (Assumption assumption : kernel.assumptions()) {
            assumptions.check(assumption);
        }
        DigestsFile digests = kernel.digestsFile();
        AtomicBoolean confirmed = CONFIRMED.get(kernel.lookup().lookupClass());
        if (digests != null && !confirmed.get()) {
            assumptions.check(digests);
            confirmed.set(true);
        }
    }

    private void check(Assumption assumption) {
        Class<?> owner = load(assumption.owner());
        if (assumption instanceof Assumption.Layout layout && !layout.members().equals(members(owner))) {
            throw stale(owner.getName() + " had (" + layout.members() + ") and now has (" + members(owner) + ")", "");
        }
        if (assumption instanceof Assumption.Methods methods
                && !methods.digest().equals(Digests.of(parse(owner, ""), methods.name()))) {
            throw stale(owner.getName() + "." + methods.name() + ", which it has inlined, has changed", "");
        }
    }

    private void check(DigestsFile file) {
        String escape =
                " If a tool has rewritten the classes and kept their meaning, leave out " + file.resource() + ".";
        for (String line : read(file).split("\n", -1)) {
            if (line.isEmpty()) {
                continue;
            }
            String[] words = line.split(" ", -1);
            Class<?> owner = load(className(words, file));
            CRC32 checksum = new CRC32();
            checksum.update(classFile(owner, escape));
            // The usual case, which spares the program's start the loading of ASM.
            if (Long.toHexString(checksum.getValue()).equals(words[2])) {
                continue;
            }
            ClassNode node = parse(owner, escape);
            for (int i = 3; i < words.length; i += 2) {
                if (!words[i + 1].equals(Digests.of(node, words[i]))) {
                    throw stale(owner.getName() + "." + words[i] + " has changed since the kernel was built", escape);
                }
            }
        }
    }

    private String className(String[] words, DigestsFile file) {
        List<String> classes = file.classes();
        try {
            if (words.length >= 3 && words.length % 2 == 1) {
                String neighbour = classes.get(Integer.parseInt(words[0]));
                return neighbour.substring(0, neighbour.lastIndexOf('.') + 1) + words[1];
            }
        } catch (NumberFormatException | IndexOutOfBoundsException e) {
            // Reported below.
        }
        throw stale(file.resource() + " is damaged, or from another build", "");
    }

    private String read(DigestsFile file) {
        try (InputStream bytes = kernel.open(file.resource())) {
            return bytes == null ? "" : new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw unknown(file.resource() + " is unreadable: " + e + ".");
        }
    }

    private Class<?> load(String name) {
        try {
            return Class.forName(name, false, kernel.owner().getClassLoader());
        } catch (ClassNotFoundException | LinkageError e) {
            throw new GpuException(
                    "Kernel " + kernel.name() + " was compiled with the class " + name
                            + ", which cannot be loaded. Put it on the class path, or recompile the kernel.",
                    e);
        }
    }

    private byte[] classFile(Class<?> type, String advice) {
        // Modules do not encapsulate class files.
        try (InputStream bytes = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            if (bytes == null) {
                throw unknown("the class loader of " + type.getName() + " does not give its class file as a resource."
                        + advice);
            }
            return bytes.readAllBytes();
        } catch (IOException e) {
            throw unreadable(type, e, advice);
        }
    }

    private ClassNode parse(Class<?> type, String advice) {
        return parsed.computeIfAbsent(type, unused -> {
            try {
                ClassNode node = new ClassNode();
                new ClassReader(classFile(type, advice)).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
                return node;
            } catch (IllegalArgumentException e) {
                throw unreadable(type, e, advice);
            }
        });
    }

    private static String members(Class<?> type) {
        Stream<String> members;
        if (type.isEnum()) {
            members = Stream.of(type.getEnumConstants()).map(constant -> ((Enum<?>) constant).name());
        } else {
            members = FieldOrder.of(type).stream().map(part -> part.getType().getSimpleName() + " " + part.getName());
        }
        boolean hasBodies = type.isEnum() && !Modifier.isFinal(type.getModifiers());
        return members.collect(Collectors.joining(",")) + (hasBodies ? " with bodies" : "");
    }

    private GpuException unreadable(Class<?> type, Exception reason, String advice) {
        return unknown("the class file of " + type.getName() + " is unreadable: " + reason + "." + advice);
    }

    private GpuException unknown(String reason) {
        return new GpuException("Cannot check that kernel " + kernel.name() + " is up to date: " + reason);
    }

    private GpuException stale(String change, String advice) {
        return new GpuException("Kernel " + kernel.name() + " is out of date: " + change + ". Recompile "
                + kernel.owner().getNestHost().getName() + "." + advice);
    }
}
