package dev.kernelsmith.processor.javac;

import dev.kernelsmith.format.Feature;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Finding;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.pipeline.KernelOutput;
import dev.kernelsmith.processor.pipeline.Pipeline;
import dev.kernelsmith.processor.source.SourceFrontEnd;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;

/** Starts the work on each kernel, and turns its failures into errors. What it learns of the math library lasts a compilation. */
final class KernelJobs {
    record Compiled(KernelOutput output, List<Finding> warnings) {}

    /** NVIDIA's driver takes about two seconds for this many operations, and twenty times that for ten times as many. */
    private static final int LARGEST_QUICK_KERNEL = 20_000;

    private final SourceFrontEnd frontEnd = new SourceFrontEnd();
    private final Pipeline pipeline;

    KernelJobs(Pipeline pipeline) {
        this.pipeline = pipeline;
    }

    /**
     * Reads the kernel on this thread, as javac's model is not thread-safe, and leaves the later stages to the workers.
     *
     * @return what waits for the kernel, and throws a {@link CompileError} with all that is wrong with it
     */
    Supplier<Compiled> start(ExecutableElement method, Model model, Executor workers) {
        CompletableFuture<Compiled> result = translate(method, model).thenApplyAsync(this::generate, workers);
        return () -> {
            try {
                return result.join();
            } catch (CompletionException failure) {
                Throwable cause = Objects.requireNonNull(failure.getCause());
                if (cause instanceof CompileError error) throw error;
                if (cause instanceof Error fatal && !(fatal instanceof StackOverflowError)) throw fatal;
                throw Problem.INTERNAL.at(model.locate(method), cause + origin(cause));
            }
        };
    }

    private CompletableFuture<TranslatedKernel> translate(ExecutableElement method, Model model) {
        return CompletableFuture.supplyAsync(
                () -> {
                    SignatureReader reader = new SignatureReader(method, model);
                    Signature signature = reader.read();
                    Reduction reduction = signature.reduction();
                    return frontEnd.translate(
                            signature,
                            reader.recursionDepth(),
                            withSource(method, model),
                            reduction == null || reduction.op() != null
                                    ? null
                                    : withSource(new ReductionReader(method, model).combiner(), model));
                },
                Runnable::run);
    }

    private static SourceFrontEnd.Method withSource(ExecutableElement method, Model model) {
        return new SourceFrontEnd.Method(model.describe(method), Objects.requireNonNull(model.source(method)));
    }

    private Compiled generate(TranslatedKernel program) {
        KernelOutput lowered = pipeline.compile(program);
        return new Compiled(
                lowered,
                Stream.concat(accidentalDouble(program, lowered).stream(), slowLaunch(lowered).stream())
                        .toList());
    }

    private static String origin(Throwable bug) {
        return Stream.of(bug.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("dev.kernelsmith."))
                .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
                .findFirst()
                .orElse("");
    }

    private static Optional<Finding> slowLaunch(KernelOutput lowered) {
        if (lowered.size() <= LARGEST_QUICK_KERNEL) return Optional.empty();
        return Optional.of(new Finding(
                Problem.SLOW_FIRST_LAUNCH.message(lowered.size() / 1000 * 1000),
                lowered.contract().signature().at()));
    }

    private static Optional<Finding> accidentalDouble(TranslatedKernel program, KernelOutput lowered) {
        Location need = lowered.contract().requirements().get(Feature.F64);
        if (need == null || program.unintendedDoubles().isEmpty()) return Optional.empty();
        Location spot = program.unintendedDoubles().stream()
                .filter(source -> source.toString().equals(need.toString()))
                .findFirst()
                .orElse(need);
        return Optional.of(new Finding(Problem.ACCIDENTAL_DOUBLE.message(), spot));
    }
}
