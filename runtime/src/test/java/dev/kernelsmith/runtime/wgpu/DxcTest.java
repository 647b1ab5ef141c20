package dev.kernelsmith.runtime.wgpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.TestDevices;
import dev.kernelsmith.runtime.driver.Backend;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DxcTest {
    @TempDir
    Path root;

    private String folder(String name, String... files) throws IOException {
        Path folder = Files.createDirectory(root.resolve(name));
        for (String file : files) {
            Files.createFile(folder.resolve(file));
        }
        return folder.toString();
    }

    /** The folder of the compiler that is used. One named "broken" does not load. */
    private static List<String> choose(String named, String... path) {
        return Dxc.adapters(named, String.join(File.pathSeparator, path), dxc -> {
            String name = dxc == null ? "fxc" : dxc.getParentFile().getName();
            return name.equals("broken") ? List.of() : List.of(name);
        });
    }

    @Test
    void theFirstWholeCopyOnThePathIsUsed() throws IOException {
        String half = folder("half", "dxcompiler.dll");
        String whole = folder("whole", "dxcompiler.dll", "dxil.dll");
        assertThat(choose("", half, "", whole)).containsExactly("whole");
        assertThat(choose("", half)).containsExactly("fxc");
        assertThat(choose("none", whole)).containsExactly("fxc");
        assertThat(choose(new File(half, "dxcompiler.dll").getPath(), whole)).containsExactly("half");
    }

    @Test
    void aCopyThatDoesNotLoadIsAnErrorOnlyIfItWasNamed() throws IOException {
        String broken = folder("broken", "dxcompiler.dll", "dxil.dll");
        assertThat(choose("", broken)).containsExactly("fxc");
        for (String name : List.of("dxcompiler.dll", "absent.dll")) {
            String file = new File(broken, name).getPath();
            assertThatExceptionOfType(GpuException.class)
                    .isThrownBy(() -> choose(file))
                    .withMessageContainingAll("kernelsmith.dxc", file);
        }
    }

    /** wgpu-native reads these fields for every back end, and aborts on a wrong layout. */
    @Test
    void theLibraryTakesTheRequest() {
        Backend backend = TestDevices.adapter().capabilities().backend();
        assumeTrue(backend == Backend.VULKAN && Library.isPresent());
        assertThat(Library.whileLinked(() -> WgpuBinding.enumerate(backend, new File("dxcompiler.dll"))))
                .hasSameSizeAs(WgpuBinding.INSTANCE.adapters(backend));
    }
}
