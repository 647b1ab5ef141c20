package dev.kernelsmith.processor;

import dev.kernelsmith.processor.javac.Compilation;
import dev.kernelsmith.processor.javac.DeepThreads;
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
 * Compiles each {@code @Kernel} method to WGSL, and generates a launcher for its class.
 *
 * <p>A kernel passes through these packages in order: {@code javac} finds it, {@code source} and {@code front} translate
 * it to the {@code ir}, {@code check} refuses what would hang or race, {@code lower} and {@code optimise} make its
 * variants, and {@code wgsl} and {@code launcher} write the files.
 */
@SupportedAnnotationTypes("dev.kernelsmith.annotation.*")
@SupportedOptions(Compilation.DISABLE_PASSES)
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
