package dev.kernelsmith.natives;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Checks, without loading it, that a file is wgpu-native for a platform. Only a call can tell its version, which the
 * runtime asks before anything else.
 */
final class LibraryCheck {
    private static final int HEADER_BYTES = 64;
    private static final int ELF_MAGIC = 0x464C457F;
    private static final int MACH_O_64_MAGIC = 0xFEEDFACF;
    private static final int PE_MAGIC = 0x4550;

    private LibraryCheck() {}

    static void verify(Path library, Platform platform) throws IOException {
        byte[] bytes = Files.readAllBytes(library);
        if (bytes.length < HEADER_BYTES
                || !isFor(platform, ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN))) {
            throw new IOException(library + " is not a shared library for " + platform);
        }
        if (!new String(bytes, StandardCharsets.ISO_8859_1).contains("wgpuGetVersion")) {
            throw new IOException(library + " is not wgpu-native: it has no wgpuGetVersion");
        }
    }

    private static boolean isFor(Platform platform, ByteBuffer file) {
        return switch (platform) {
            case LINUX_X86_64 -> file.getInt(0) == ELF_MAGIC && file.getShort(18) == 62;
            case LINUX_AARCH64 -> file.getInt(0) == ELF_MAGIC && file.getShort(18) == 183;
            case MACOS_X86_64 -> file.getInt(0) == MACH_O_64_MAGIC && file.getInt(4) == 0x01000007;
            case MACOS_AARCH64 -> file.getInt(0) == MACH_O_64_MAGIC && file.getInt(4) == 0x0100000C;
            case WINDOWS_X86_64 -> isPortableExecutable(file, 0x8664);
            case WINDOWS_AARCH64 -> isPortableExecutable(file, 0xAA64);
        };
    }

    private static boolean isPortableExecutable(ByteBuffer file, int machine) {
        int header = file.getInt(60);
        return header >= 0
                && header <= file.limit() - 6
                && file.getInt(header) == PE_MAGIC
                && file.getChar(header + 4) == machine;
    }
}
