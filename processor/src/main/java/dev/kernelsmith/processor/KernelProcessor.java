package dev.kernelsmith.processor;

import dev.kernelsmith.processor.javac.Compilation;
import dev.kernelsmith.processor.javac.DeepThreads;
import dev.kernelsmith.processor.javac.JavacOptions;
import dev.kernelsmith.processor.javac.OtherCompiler;
import dev.kernelsmith.processor.javac.Wrappers;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/**
 * Compiles each {@code @Kernel} method to WGSL and PTX, and generates a launcher for its class.
 *
 * <p>A kernel passes through these packages in order: {@code javac} finds it, {@code source} and {@code bytecode}
 * translate it through {@code front} to the {@code ir}, and {@code pipeline} runs the stages of {@code check}, {@code
 * guard}, {@code optimise} and {@code lower} on it. Each of the {@code targets} chooses its variants and writes them, and
 * {@code launcher} writes the Java that starts them.
 */
@SupportedAnnotationTypes("dev.kernelsmith.annotation.*")
@SupportedOptions({
    JavacOptions.DISABLE_PASSES,
    JavacOptions.PRINT_IR,
    JavacOptions.VERIFY,
    JavacOptions.PTX,
    JavacOptions.EMULATION
})
public final class KernelProcessor extends AbstractProcessor {
    private Consumer<RoundEnvironment> compiler = round -> {};

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        ProcessingEnvironment javac = Wrappers.javacBehind(environment);
        compiler =
                javac == null ? new OtherCompiler(environment)::process : new Compilation(environment, javac)::process;
    }

    // Annotations that no processor claims draw a warning from -Xlint:processing.
    @SuppressWarnings("DoNotClaimAnnotations")
    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        CompletableFuture<Void> work = CompletableFuture.runAsync(
                () -> compiler.accept(round),
                task -> new DeepThreads().newThread(task).start());
        work.join();
        return true;
    }
}
