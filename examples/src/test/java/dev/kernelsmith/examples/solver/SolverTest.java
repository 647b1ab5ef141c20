package dev.kernelsmith.examples.solver;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.kernelsmith.examples.TestDevice;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SolverTest {
    private static final PrintStream SILENT = new PrintStream(OutputStream.nullOutputStream());

    @ParameterizedTest
    @EnumSource
    void aKnownSolutionIsFoundAfterSeveralGraphs(TestDevice device) {
        Csr mesh = Csr.mesh(20);
        double[] x = new Random(1).doubles(mesh.rows()).toArray();
        double[] b = IntStream.range(0, x.length)
                .mapToDouble(row -> mesh.times(row, x))
                .toArray();

        Solver.Solution solution = Solver.run(device.gpu(), mesh, b, 1e-12, 1000, SILENT);

        assertThat(solution.x()).containsExactly(x, within(1e-9));
        assertThat(solution.residuals())
                .hasSizeBetween(ConjugateGradient.STEPS + 2, 120)
                .startsWith(1.0);
        assertThat(solution.residuals().stream().filter(residual -> residual <= 1e-12))
                .hasSize(1);
    }

    @ParameterizedTest
    @EnumSource
    void theStepsAfterAnExactSolutionLeaveItAlone(TestDevice device) {
        Solver.Solution solution = Solver.run(device.gpu(), Csr.mesh(1), new double[] {2}, 1e-10, 1000, SILENT);

        assertThat(solution.x()).containsExactly(0.5);
        assertThat(solution.residuals()).containsExactly(1.0, 0.0);
        assertThat(ResidualPlot.draw(solution.residuals())).contains("points='56.0,56.0 584.0,344.0 '");
    }

    @Test
    void anIndefiniteMatrixIsNamed() {
        Csr saddle = new Csr(new int[] {0, 2, 4}, new int[] {0, 1, 0, 1}, new double[] {1, 3, 3, 1});

        assertThatThrownBy(() -> Solver.run(TestDevice.JVM.gpu(), saddle, new double[] {1, 0}, 1e-10, 1000, SILENT))
                .hasMessageContaining("not positive definite, as step 2");
    }
}
