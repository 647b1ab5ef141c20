package dev.kernelsmith.processor;

import dev.kernelsmith.processor.javac.Compilation;
import dev.kernelsmith.processor.javac.DeepThreads;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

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

    private @Nullable Compilation compilation;

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        compilation = Compilation.start(environment);
    }

    // Annotations that no processor claims draw a warning from -Xlint:processing.
    @SuppressWarnings("DoNotClaimAnnotations")
    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Compilation current = compilation;
        if (current == null) return true;
        CompletableFuture<Void> work = CompletableFuture.runAsync(
                () -> current.process(round),
                task -> new DeepThreads().newThread(task).start());
        work.join();
        return true;
    }
}
