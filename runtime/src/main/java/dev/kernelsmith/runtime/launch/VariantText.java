package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.ShiftedLines;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Variant;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;

/** Reads the text of a variant from among the launcher's resources. */
public final class VariantText {
    private VariantText() {}

    public static String read(KernelDescriptor kernel, Variant variant) {
        try (InputStream bytes = kernel.open(variant.resource())) {
            if (bytes == null) {
                throw new GpuException("Kernel " + kernel.name() + " has no resource " + variant.resource() + " beside "
                        + kernel.lookup().lookupClass().getName()
                        + ". The processor writes it among the classes: keep *." + variant.language()
                        + " when packaging.");
            }
            String text = new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
            return variant.isShifted() ? ShiftedLines.apply(text) : text;
        } catch (IOException e) {
            throw new GpuException("Cannot read " + variant.resource() + " for kernel " + kernel.name() + ": " + e, e);
        }
    }
}
