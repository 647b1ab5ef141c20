package dev.kernelsmith.runtime.wgpu;

import dev.kernelsmith.runtime.GpuException;
import java.io.File;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses DX12's shader compiler: DXC where it is installed, and otherwise FXC, which is slower and comes with Windows. */
final class Dxc {
    static final String PROPERTY = "kernelsmith.dxc";

    private static final System.Logger LOG = System.getLogger("dev.kernelsmith");
    private static final String COMPILER = "dxcompiler.dll";

    /** An older compiler's shaders are refused unless this has signed them, and some SDKs leave it out. */
    private static final String SIGNER = "dxil.dll";

    private Dxc() {}

    /**
     * {@return the adapters, with the best compiler that works}
     *
     * @param named the value of {@link #PROPERTY}, or nothing
     * @param libraryPath the folders to search, which on Windows include those of {@code PATH}
     * @param adapters lists them for a copy of DXC, or for FXC if given null. There are none if it cannot be loaded.
     */
    static <T> List<T> adapters(String named, String libraryPath, Function<@Nullable File, List<T>> adapters) {
        if (named.equals("none")) {
            return adapters.apply(null);
        }
        if (!named.isEmpty()) {
            File given = new File(named).getAbsoluteFile();
            List<T> found = given.isFile() ? adapters.apply(given) : List.of();
            if (found.isEmpty()) {
                throw new GpuException("-D" + PROPERTY + " names " + named
                        + ", with which DX12 has no adapter. It must be " + COMPILER + " for this machine, or none.");
            }
            return found;
        }
        File installed = find(libraryPath);
        List<T> found = installed == null ? List.of() : adapters.apply(installed);
        if (!found.isEmpty()) {
            return found;
        }
        found = adapters.apply(null);
        if (installed != null && !found.isEmpty()) {
            LOG.log(System.Logger.Level.WARNING, installed + " cannot be loaded, so DX12 compiles shaders with FXC.");
        }
        return found;
    }

    /** Java lists the working directory too, and no library should be loaded from there unasked. */
    private static @Nullable File find(String libraryPath) {
        return Stream.of(libraryPath.split(File.pathSeparator, -1))
                .map(File::new)
                .filter(folder -> folder.isAbsolute() && new File(folder, SIGNER).isFile())
                .map(folder -> new File(folder, COMPILER))
                .filter(File::isFile)
                .findFirst()
                .orElse(null);
    }
}
