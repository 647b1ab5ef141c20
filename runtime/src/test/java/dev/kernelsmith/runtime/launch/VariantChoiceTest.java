package dev.kernelsmith.runtime.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.Handwritten;
import dev.kernelsmith.runtime.descriptor.Draft;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.jvm.JvmDriver;
import java.lang.invoke.MethodHandles;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The choice of variant for a driver that is not WebGPU's. */
class VariantChoiceTest {
    private static final KernelDescriptor KERNEL = describe();

    @ParameterizedTest
    @CsvSource({"wgsl, 1, any.wgsl", "wgsl, 100, any.wgsl", "ptx, 1, any.ptx", "ptx, 100, large.ptx"})
    void aDriverIsGivenOnlyVariantsInItsLanguage(String language, int invocations, String expected) {
        assertThat(choose(language, invocations, null)).isEqualTo(expected);
    }

    @Test
    void tuningTriesOnlyThoseVariantsToo(@TempDir Path cache) {
        assertThat(choose("ptx", 1, cache)).isEqualTo("large.ptx");
    }

    private static String choose(String language, int invocations, Path cache) {
        DriverOptions options = new DriverOptions(16, Set.of(), true, 1, false, 0, cache, Map.of());
        Driver driver = JvmDriver.open(options);
        try {
            Launch launch = new Launch(KERNEL, invocations, 1, 1, new Object[] {driver.allocate(int[].class, 1)});
            KernelStatics statics = new KernelStatics(KERNEL, driver);
            return new VariantChoice<>(KERNEL, new BoundArrays(KERNEL), statics, driver, options, new ByName(language))
                    .choose(launch);
        } finally {
            driver.close();
        }
    }

    private static KernelDescriptor describe() {
        Draft draft = new Draft(MethodHandles.lookup(), Handwritten.class, "k");
        draft.parameters.add(new Parameter.Array("out", int[].class, Access.WRITE));
        WorkgroupSize size = new WorkgroupSize(1, 1, 1);
        draft.variants.add(new Variant("ptx", "large.ptx", size, Set.of("invocations>=100")));
        draft.variants.add(new Variant("wgsl", "any.wgsl", size, Set.of()));
        draft.variants.add(new Variant("ptx", "any.ptx", size, Set.of()));
        return new KernelDescriptor(draft);
    }

    /** Compiles a variant to its name. */
    private record ByName(String language) implements VariantRunner<String> {
        private static final List<String> FASTEST_FIRST = List.of("any.wgsl", "large.ptx", "any.ptx");

        @Override
        public Set<String> preconditions() {
            return Set.of();
        }

        @Override
        public String vendorDriver() {
            return "";
        }

        @Override
        public String text(Variant variant) {
            return variant.resource();
        }

        @Override
        public String compile(Variant variant, boolean indirect) {
            return variant.resource();
        }

        @Override
        public long time(Launch launch, String compiled) {
            return FASTEST_FIRST.indexOf(compiled);
        }

        @Override
        public Trace trace() {
            return null;
        }

        @Override
        public <T> T untraced(Supplier<T> commands) {
            return commands.get();
        }

        @Override
        public void checkWorking() {}
    }
}
