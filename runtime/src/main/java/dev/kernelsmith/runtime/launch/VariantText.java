package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.FormLines;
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
        String file = FormLines.file(variant.resource());
        try (InputStream bytes = kernel.open(file)) {
            if (bytes == null) {
                throw new GpuException("Kernel " + kernel.name() + " has no resource " + file + " beside "
                        + kernel.lookup().lookupClass().getName()
                        + ". The processor writes it among the classes: keep *." + variant.language()
                        + " when packaging.");
            }
            String text = new String(bytes.readAllBytes(), StandardCharsets.UTF_8);
            return variant.isShifted() ? ShiftedLines.apply(text) : FormLines.apply(text, variant.resource());
        } catch (IOException e) {
            throw new GpuException("Cannot read " + file + " for kernel " + kernel.name() + ": " + e, e);
        }
    }
}
