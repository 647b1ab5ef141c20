package dev.kernelsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs {@link AbortAttempts} in a forked JVM, which must survive them all and then exit with work still queued. */
class AbortTest {
    private static String output;

    @BeforeAll
    static void attemptAll(@TempDir Path folder) throws Exception {
        output = Fork.run(folder, AbortAttempts.class, Fork.sameDevice());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            too many workgroups for a dispatch | 1
            one buffer to read and to write    | [2]
            an empty binding                   | KernelFaultException: Kernel Handwritten.axpy faulted
            an empty clear                     | [5]
            a copy within a buffer             | [1, 1, 2, 3, 4]
            a buffer beyond the limit          | GpuException: Cannot make a buffer
            a shader that does not compile     | GpuException:
            a workgroup beyond the limit       | GpuException:
            bindings that do not fit a shader  | GpuException:
            a buffer closed with work queued   | [1000]
            a device closed with work queued   | [1000]
            closing under other threads        | [IllegalStateException]
            a closed profiler's queries        | 1
            a device lost in its compiler      | [true]
            a very deep expression             | compiled
            an invalid command buffer          | GpuException: Validation Error
            the bytes of an unmapped buffer    | GpuException: A staging buffer is not mapped
            a mapped buffer beyond the limit   | GpuException:
            afterwards                         | [0, 1]
            """)
    void endsInAnAnswerOrAnException(String attempt, String outcome) {
        assertThat(output).contains(attempt + " -> " + outcome);
    }
}
