package dev.kernelsmith.conformance.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Generated sources that are slow to compile, and that every device can share. */
public final class CompiledOnce implements AutoCloseable {
    private final Map<String, Classes> bySource = new HashMap<>();

    /** The kernel {@code run} of the class. */
    public KernelMethod kernel(String className, String source) {
        return bySource.computeIfAbsent(source, text -> {
                    Classes classes = Classes.temporary();
                    assertThat(Javac.compile(classes.path(), List.of(), List.of(Javac.source(className, text))))
                            .isEmpty();
                    return classes;
                })
                .kernel(className, "run");
    }

    @Override
    public void close() {
        bySource.values().forEach(Classes::close);
    }
}
