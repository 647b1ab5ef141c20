package dev.kernelsmith.processor.javac;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.kernelsmith.processor.bytecode.DigestLines;
import dev.kernelsmith.processor.diagnostic.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.lang.model.util.Elements;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * Records what javac makes of the source that kernels have inlined, so that the runtime notices if part of it is later
 * recompiled without them. The class files exist only when javac has finished.
 */
final class DigestFiles implements TaskListener {
    /**
     * The methods of one class.
     *
     * @param classFile null if the class is being compiled
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Watched(String binaryName, Set<String> methods, byte @Nullable [] classFile) {}

    private record Pending(FileObject file, List<Watched> classes) {}

    private final Filer filer;
    private final Elements elements;
    private final List<Pending> pending = new ArrayList<>();
    private final Set<String> generated = new HashSet<>();

    DigestFiles(Filer filer, Elements elements) {
        this.filer = filer;
        this.elements = elements;
    }

    void writeLater(FileObject file, List<Watched> classes) {
        pending.add(new Pending(file, classes));
    }

    @Override
    public void finished(TaskEvent event) {
        if (pending.isEmpty()) return;
        if (event.getKind() == TaskEvent.Kind.GENERATE)
            generated.add(elements.getBinaryName(event.getTypeElement()).toString());
        if (event.getKind() == TaskEvent.Kind.COMPILATION) pending.forEach(this::write);
    }

    private void write(Pending digests) {
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < digests.classes().size(); i++) {
            Watched type = digests.classes().get(i);
            List<String> lines = DigestLines.of(
                    type.binaryName(),
                    type.methods(),
                    name -> type.classFile() != null && name.equals(type.binaryName())
                            ? Optional.of(type.classFile())
                            : readGenerated(name));
            for (String line : lines) text.append(i).append(' ').append(line).append('\n');
        }
        try (OutputStream out = digests.file().openOutputStream()) {
            out.write(text.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            // It is too late to report an error.
            throw new UncheckedIOException(Problem.OUTPUT.message(digests.file().getName(), e), e);
        }
    }

    /** Any other class file in the output is left from an earlier build. */
    private Optional<byte[]> readGenerated(String binaryName) {
        if (!generated.contains(binaryName)) return Optional.empty();
        int dot = binaryName.lastIndexOf('.');
        String packageName = binaryName.substring(0, Math.max(dot, 0));
        String name = binaryName.substring(dot + 1) + ".class";
        try (InputStream bytes = filer.getResource(StandardLocation.CLASS_OUTPUT, packageName, name)
                .openInputStream()) {
            return Optional.of(bytes.readAllBytes());
        } catch (IOException | IllegalStateException | UnsupportedOperationException keptInMemory) {
            return Optional.empty();
        }
    }
}
