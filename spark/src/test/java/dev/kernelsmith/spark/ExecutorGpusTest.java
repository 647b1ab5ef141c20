package dev.kernelsmith.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.Gpu;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExecutorGpusTest {
    private static final Optional<String> FIRST = Optional.of("0");

    private final ExecutorGpus gpus = new ExecutorGpus(address -> Gpu.open());

    @Test
    void tasksThatStartTogetherGetOneGpu() {
        List<Gpu> got = IntStream.range(0, 64)
                .parallel()
                .mapToObj(task -> gpus.get(FIRST))
                .toList();
        assertThat(got).containsOnly(got.get(0)).doesNotContain(gpus.get(Optional.of("1")));
        gpus.close();
    }

    @Test
    void closingClosesAllDespiteTheirFaultsAndOpensNoMore() {
        List<Gpu> open = List.of(gpus.get(FIRST), gpus.get(Optional.empty()));
        open.forEach(Fixtures::queueAFault);
        gpus.close();
        open.forEach(gpu -> assertThatThrownBy(gpu::finish).hasMessage("The Gpu is closed"));
        assertThatThrownBy(() -> gpus.get(FIRST)).hasMessage("The executor is shutting down");
    }
}
