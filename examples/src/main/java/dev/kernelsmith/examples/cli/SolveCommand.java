package dev.kernelsmith.examples.cli;

import dev.kernelsmith.examples.ExampleException;
import dev.kernelsmith.examples.OutputFile;
import dev.kernelsmith.examples.solver.Csr;
import dev.kernelsmith.examples.solver.ResidualPlot;
import dev.kernelsmith.examples.solver.Solver;
import dev.kernelsmith.examples.solver.SystemFiles;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "solve", description = "Solves a sparse system by conjugate gradients, and plots the residual")
final class SolveCommand extends ExampleCommand {
    private static final int USUAL_MESH = 256;

    @Parameters(arity = "0..1", paramLabel = "IN", description = "A Matrix Market file (default: a generated mesh)")
    @Nullable
    Path input;

    @Option(
            names = "--mesh",
            paramLabel = "N",
            description = "The points along a side of that mesh (default: " + USUAL_MESH + ")")
    @Nullable
    Integer mesh;

    @Option(names = "--rhs", paramLabel = "MTX", description = "The right-hand side, as one column (default: all ones)")
    @Nullable
    Path rightSide;

    @Option(
            names = "--tolerance",
            paramLabel = "T",
            description = "The relative residual to reach (default: ${DEFAULT-VALUE})")
    double tolerance = 1e-10;

    @Option(
            names = "--steps",
            paramLabel = "N",
            description = "Gives up after about so many (default: ${DEFAULT-VALUE})")
    int steps = 20_000;

    @Option(names = "--plot", paramLabel = "SVG", description = "Draws the residual (default: residual.svg)")
    @Nullable
    Path plot;

    @Option(names = "--output", paramLabel = "MTX", description = "Writes the solution")
    @Nullable
    Path output;

    @Mixin
    Outputs outputs = new Outputs();

    @Override
    public void run() {
        if (mesh != null && input != null) throw wrong("Give a file or --mesh, not both.");
        int side = Objects.requireNonNullElse(mesh, USUAL_MESH);
        requireWithin("--mesh", side, 1, 2048);
        requireWithin("--tolerance", tolerance, 1e-15, 0.1);
        requireWithin("--steps", steps, 1, 1e6);
        for (Path read : Arrays.asList(input, rightSide)) {
            Outputs.requireDifferent(read, plot);
            Outputs.requireDifferent(read, output);
        }
        OutputFile picture = outputs.namedOr(plot, "residual.svg");
        if (!picture.endsWith(".svg")) throw wrong(picture + " must end in .svg.");
        Optional<OutputFile> vector = Optional.ofNullable(output).map(outputs::named);
        if (vector.isPresent() && !vector.get().endsWith(".mtx")) throw wrong(output + " must end in .mtx.");
        Csr a = input == null ? Csr.mesh(side) : SystemFiles.readMatrix(input, out::println);
        double[] b = rightSide == null
                ? DoubleStream.generate(() -> 1).limit(a.rows()).toArray()
                : SystemFiles.readVector(rightSide, a.rows());
        onDevice(gpu -> {
            out.printf("The matrix has %,d rows and %,d entries.%n", a.rows(), a.value().length);
            Solver.Solution solution = Solver.run(gpu, a, b, tolerance, steps, out);
            picture.write(
                    bytes -> bytes.write(ResidualPlot.draw(solution.residuals()).getBytes(StandardCharsets.UTF_8)));
            out.println("Wrote " + picture);
            if (!solution.converged()) {
                throw new ExampleException(
                        "The residual has not reached --tolerance. Allow more --steps, or a larger tolerance.");
            }
            vector.ifPresent(file -> {
                SystemFiles.writeVector(file, solution.x());
                out.println("Wrote " + file);
            });
        });
    }
}
