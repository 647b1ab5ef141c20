package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.PrintSite;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.function.Consumer;

/** The buffer into which kernels print, one launch at a time. */
record PrintBuffer(Buffer buffer, int bytes) {
    void clear(Batch batch) {
        batch.encoder().clear(buffer, 0, bytes);
    }

    /** Has what the buffer now holds printed when the batch is retired. */
    void print(Batch batch, KernelDescriptor kernel, Consumer<RuntimeException> onFailure) {
        batch.read(buffer, 0, bytes, records -> {
            try {
                print(kernel, records);
            } catch (RuntimeException e) {
                onFailure.accept(e);
            }
        });
    }

    private void print(KernelDescriptor kernel, ByteBuffer records) {
        long dropped = Integer.toUnsignedLong(records.getInt(Integer.BYTES));
        records.position(2 * Integer.BYTES);
        StringBuilder text = new StringBuilder();
        try {
            for (int number = nextSite(records); number != 0; number = nextSite(records)) {
                PrintSite site = kernel.printSites().get(number - 1);
                text.append(String.format(site.format(), Primitives.read(site.valueTypes(), records)));
            }
            if (dropped > 0) {
                text.append(String.format(
                        Locale.ROOT,
                        "[Kernel %s: %d more prints were dropped, as the print buffer has %d bytes."
                                + " GpuOptions.withPrintBufferBytes changes that.]%n",
                        kernel.name(),
                        dropped,
                        bytes));
            }
        } finally {
            System.out.print(text);
            System.out.flush();
        }
    }

    private static int nextSite(ByteBuffer records) {
        return records.hasRemaining() ? records.getInt() : 0;
    }
}
