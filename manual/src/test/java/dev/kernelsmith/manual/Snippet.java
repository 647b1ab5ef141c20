package dev.kernelsmith.manual;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.ToolProvider;

/**
 * A block of classes, members or statements, made into a source file. All that is added goes on the first line, so
 * that messages have the block's own line numbers.
 */
final class Snippet extends SimpleJavaFileObject {
    /** For the blocks that import nothing. One that does must be complete. */
    private static final String IMPORTS = """
            import dev.kernelsmith.algorithms.*; import dev.kernelsmith.annotation.*; import dev.kernelsmith.intrinsic.*;
            import dev.kernelsmith.runtime.*;
            import dev.kernelsmith.selftest.*; import java.lang.invoke.*;
            import java.nio.file.*; import java.time.*; import java.util.*; import java.util.concurrent.*;
            import java.util.function.*;
            import static org.junit.jupiter.api.Assertions.*;
            """.replace('\n', ' ');

    final Block block;
    /** The binary name of the first class. */
    final String className;

    private final String source;

    private Snippet(Block block, String packageName, String simpleName, String code) {
        super(URI.create("block:///" + packageName + "/" + simpleName + ".java"), Kind.SOURCE);
        this.block = block;
        className = packageName + "." + simpleName;
        source = (code.startsWith("package ") ? "" : "package " + packageName + "; ")
                + (code.startsWith("package ") || code.startsWith("import ") ? "" : IMPORTS)
                + code;
    }

    static Snippet of(Block block, String packageName) {
        String wrapper = "Block" + block.place().replaceAll(".*:", "");
        String text = block.text();
        if (!block.has("given")) {
            Optional<String> declared = firstClass(block, text);
            if (declared.isPresent()) {
                return new Snippet(block, packageName, declared.get(), text);
            }
            String members = "class " + wrapper + " { " + text + "}";
            if (!block.has("run") && firstClass(block, members).isPresent()) {
                return new Snippet(block, packageName, wrapper, members);
            }
        }
        String parameters = block.directives().getOrDefault("given", "String[] commandLine");
        return new Snippet(
                block,
                packageName,
                wrapper,
                "class " + wrapper + " { static void main(" + parameters + ") throws Exception { " + text + "}}");
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return source;
    }

    /** The name of the first class, if the code parses as a source file. */
    private static Optional<String> firstClass(Block block, String code) {
        DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
        // Since 21, methods outside any class parse too.
        JavacTask task = (JavacTask) ToolProvider.getSystemJavaCompiler()
                .getTask(
                        null,
                        null,
                        errors,
                        List.of("-source", "17", "-Xlint:-options", "-proc:none"),
                        null,
                        List.of(new Snippet(block, "trial", "Trial", code)));
        try {
            CompilationUnitTree unit = task.parse().iterator().next();
            return unit.getTypeDecls().stream()
                    .filter(tree ->
                            tree instanceof ClassTree && errors.getDiagnostics().isEmpty())
                    .map(tree -> ((ClassTree) tree).getSimpleName().toString())
                    .findFirst();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
