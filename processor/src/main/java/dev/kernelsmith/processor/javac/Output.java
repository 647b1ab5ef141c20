package dev.kernelsmith.processor.javac;

import com.sun.source.util.JavacTask;
import dev.kernelsmith.processor.bytecode.Mentions;
import dev.kernelsmith.processor.launcher.Launcher;
import dev.kernelsmith.processor.launcher.LauncherWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.Filer;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Creates the generated files, and tells the build tool what they were made from. */
final class Output {
    private final Filer filer;
    private final DigestFiles digests;
    private final boolean isGradle;

    /** @param filer the build tool's, which may wrap that of {@code javac} */
    Output(Filer filer, ProcessingEnvironment javac) {
        this.filer = filer;
        digests = new DigestFiles(filer, javac.getElementUtils());
        JavacTask.instance(javac).addTaskListener(digests);
        isGradle = filer.getClass().getName().startsWith("org.gradle.");
    }

    void write(
            Launcher launcher,
            Map<String, String> shaders,
            Dependencies dependencies,
            List<DigestFiles.Watched> watched)
            throws IOException {
        // Gradle recompiles everything if a file has several origins.
        Element[] origins = isGradle
                ? new Element[] {dependencies.kernelClass()}
                : dependencies.origins().toArray(Element[]::new);
        try (Writer out =
                filer.createSourceFile(launcher.qualifiedName(), origins).openWriter()) {
            out.write(LauncherWriter.write(launcher));
        }
        for (Map.Entry<String, String> shader : shaders.entrySet())
            write(
                    resource(launcher, shader.getKey(), origins),
                    shader.getValue().getBytes(StandardCharsets.UTF_8));
        digests.writeLater(resource(launcher, launcher.digestsFile(), origins), watched);
        if (isGradle) tellGradle(launcher, dependencies, origins);
    }

    /**
     * Gradle recompiles a class when the type of one of its fields changes, and takes the source of a class that it has
     * not seen compiled from the part of its name before the dollar sign.
     */
    private void tellGradle(Launcher launcher, Dependencies dependencies, Element[] origins) throws IOException {
        Set<String> classes = dependencies.names();
        if (classes.isEmpty()) return;
        String name = launcher.inPackage(dependencies.fileName() + "$" + launcher.name() + "Inputs");
        write(filer.createClassFile(name, origins), Mentions.classWith(name, classes));
    }

    private FileObject resource(Launcher launcher, String name, Element[] origins) throws IOException {
        return filer.createResource(StandardLocation.CLASS_OUTPUT, launcher.packageName(), name, origins);
    }

    private static void write(FileObject file, byte[] bytes) throws IOException {
        try (OutputStream out = file.openOutputStream()) {
            out.write(bytes);
        }
    }
}
