package dev.kernelsmith.examples;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import org.junit.jupiter.api.Test;

class ProgressBarTest {
    private static String shown(boolean terminal, int total) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ProgressBar bar = new ProgressBar(new PrintStream(out), terminal, total);
        for (int done = 1; done <= total; done++) bar.show(done);
        return out.toString();
    }

    @Test
    void aTerminalsLineIsRedrawnOnceAPercent() {
        assertThat(shown(true, 1000).strip().split("\r"))
                .hasSize(101)
                .contains("[" + "#".repeat(20) + ".".repeat(20) + "]  50%");
    }

    @Test
    void aLogGetsFourLines() {
        assertThat(shown(false, 1000).lines().map(line -> line.substring(42).strip()))
                .containsExactly("25%", "50%", "75%", "100%");
    }
}
