package dev.kernelsmith.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.module.ModuleFinder;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records of a module that exports their package without opening it. */
class ClosedModuleTest {
    @Test
    void theyGoByTheirAccessorsWhichMustGiveTheirFields(@TempDir Path folder) throws Exception {
        Path module = Files.writeString(folder.resolve("module-info.java"), "module shapes { exports shapes; }");
        Path source = Files.writeString(
                folder.resolve("Size.java"),
                "package shapes; public record Size(int width) { public int width() { return Math.abs(width); } }");
        Path classes = folder.resolve("classes");
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(
                                null,
                                null,
                                null,
                                "-proc:none",
                                "-d",
                                classes.toString(),
                                module.toString(),
                                source.toString()))
                .isZero();
        ModuleLayer boot = ModuleLayer.boot();
        Class<?> type = boot.defineModulesWithOneLoader(
                        boot.configuration().resolve(ModuleFinder.of(classes), ModuleFinder.of(), Set.of("shapes")),
                        getClass().getClassLoader())
                .findLoader("shapes")
                .loadClass("shapes.Size");
        Constructor<?> constructor = type.getConstructor(int.class);
        Object[] sizes = (Object[]) Array.newInstance(type, 1);

        try (Gpu gpu = TestDevices.open()) {
            sizes[0] = constructor.newInstance(3);
            assertThat(gpu.upload(sizes).read()).containsExactly(sizes);
            sizes[0] = constructor.newInstance(-3);
            assertThatThrownBy(() -> gpu.upload(sizes))
                    .hasMessageContainingAll("Size[width=-3]", "Open the package shapes");
        }
    }
}
