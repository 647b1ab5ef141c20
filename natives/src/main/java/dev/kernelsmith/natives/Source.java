package dev.kernelsmith.natives;

import java.io.IOException;
import java.nio.file.Path;

/** A place from which wgpu-native can be fetched. */
interface Source {
    /** Names this source in a message. */
    String describe(Platform platform);

    /** Writes the library and any licence files into {@code destination}. Both folders exist and are empty. */
    void fetch(Platform platform, Path destination, Path scratch) throws IOException;
}
