package dev.kernelsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.openjdk.jmh.runner.RunnerException;

class CrossoverTest {
    @ParameterizedTest
    @CsvSource({"1, 8", "63, 64", "64, 128", "4000, 4096", "4096,"})
    void findsTheLeastPowerOfTwoAtWhichTheGpuWins(double gpuMicros, Integer expected)
            throws RunnerException, IOException {
        assertThat(Crossover.firstWin(5000, size -> new Crossover.Race(size, gpuMicros, size))
                        .map(Crossover.Race::size)
                        .orElse(null))
                .isEqualTo(expected);
    }
}
