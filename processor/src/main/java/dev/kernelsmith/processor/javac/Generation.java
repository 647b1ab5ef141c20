package dev.kernelsmith.processor.javac;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import dev.kernelsmith.processor.diagnostic.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.lang.model.util.Elements;
import javax.tools.JavaFileObject;
import javax.tools.StandardLocation;

/** Follows javac's writing of class files, for the outputs that can be made only from those. */
final class Generation implements TaskListener {
    /** Writes one file. */
    interface Step {
        void run() throws IOException;
    }

    private final Filer filer;
    private final Elements elements;
    private final List<Runnable> steps = new ArrayList<>();
    private final Map<String, JavaFileObject> sources = new HashMap<>();

    Generation(Filer filer, Elements elements) {
        this.filer = filer;
        this.elements = elements;
    }

    void afterwards(String file, Step step) {
        steps.add(() -> run(file, step));
    }

    @Override
    public void finished(TaskEvent event) {
        if (steps.isEmpty()) return;
        if (event.getKind() == TaskEvent.Kind.GENERATE)
            sources.put(elements.getBinaryName(event.getTypeElement()).toString(), event.getSourceFile());
        if (event.getKind() == TaskEvent.Kind.COMPILATION) steps.forEach(Runnable::run);
    }

    private static void run(String file, Step step) {
        try {
            step.run();
        } catch (IOException e) {
            // It is too late to report an error.
            throw new UncheckedIOException(Problem.OUTPUT.message(file, e), e);
        }
    }

    /** {@return the binary names of the classes that came from the same source file as this one} */
    List<String> classesBeside(String binaryName) {
        JavaFileObject source = sources.get(binaryName);
        return sources.entrySet().stream()
                .filter(type -> type.getValue().equals(source))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** {@return nothing unless this run has written the class. Any other in the output is from an earlier build.} */
    Optional<byte[]> classFile(String binaryName) {
        if (!sources.containsKey(binaryName)) return Optional.empty();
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
