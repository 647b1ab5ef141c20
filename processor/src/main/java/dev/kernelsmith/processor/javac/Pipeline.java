package dev.kernelsmith.processor.javac;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Finding;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.ir.Program;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.lower.Feature;
import dev.kernelsmith.processor.lower.Lowered;
import dev.kernelsmith.processor.lower.Lowering;
import dev.kernelsmith.processor.optimise.Optimiser;
import dev.kernelsmith.processor.optimise.Pass;
import dev.kernelsmith.processor.source.SourceFrontEnd;
import dev.kernelsmith.processor.wgsl.WgslWriter;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;

/** The stages that take one kernel from source to shaders. What they learn of the math library lasts a compilation. */
final class Pipeline {
    /** A kernel, with the text of each of its variants. */
    record Compiled(Lowered lowered, List<String> shaders, List<Finding> warnings) {}

    private final SourceFrontEnd frontEnd = new SourceFrontEnd();
    private final Optimiser optimiser;

    Pipeline(Set<Pass> passes) {
        optimiser = new Optimiser(passes);
    }

    /** @throws CompileError with all that is wrong with the kernel */
    Compiled compile(ExecutableElement method, Model model) {
        try {
            Signature signature = new SignatureReader(method, model).read();
            Program program =
                    frontEnd.translate(signature, model.describe(method), Objects.requireNonNull(model.source(method)));
            Lowered lowered = Lowering.lower(program, optimiser);
            return new Compiled(
                    lowered,
                    lowered.variants().stream()
                            .map(variant -> WgslWriter.write(lowered.contract(), variant))
                            .toList(),
                    warnings(program, lowered));
        } catch (CompileError error) {
            throw error;
        } catch (RuntimeException | StackOverflowError bug) {
            String origin = Stream.of(bug.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev.kernelsmith."))
                    .map(frame -> " in " + frame.getFileName() + ":" + frame.getLineNumber())
                    .findFirst()
                    .orElse("");
            throw Problem.INTERNAL.at(model.locate(method), bug + origin);
        }
    }

    private static List<Finding> warnings(Program program, Lowered lowered) {
        Location need = lowered.requirements().get(Feature.F64);
        if (need == null || program.unintendedDoubles().isEmpty()) return List.of();
        Location spot = program.unintendedDoubles().stream()
                .filter(source -> source.toString().equals(need.toString()))
                .findFirst()
                .orElse(need);
        return List.of(new Finding(Problem.ACCIDENTAL_DOUBLE.message(), spot));
    }
}
