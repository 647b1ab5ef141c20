package dev.kernelsmith.processor.javac;

import java.io.IOException;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** Creates the generated files. */
final class Output {
    private final Filer filer;

    Output(Filer filer) {
        this.filer = filer;
    }

    void write(String packageName, String launcher, String source, Map<String, String> shaders, Element origin)
            throws IOException {
        String className = packageName.isEmpty() ? launcher : packageName + "." + launcher;
        try (Writer out = filer.createSourceFile(className, origin).openWriter()) {
            out.write(source);
        }
        for (Map.Entry<String, String> shader : shaders.entrySet()) {
            FileObject file = filer.createResource(StandardLocation.CLASS_OUTPUT, packageName, shader.getKey(), origin);
            try (OutputStream out = file.openOutputStream()) {
                out.write(shader.getValue().getBytes(StandardCharsets.UTF_8));
            }
        }
    }
}
