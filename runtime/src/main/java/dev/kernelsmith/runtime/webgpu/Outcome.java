package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.launch.LaunchReport;
import dev.kernelsmith.runtime.webgpu.api.Bindable;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Brings back the fault and print records of one launch for its report. Called with the device's lock. */
final class Outcome {
    private final Launch launch;
    private final @Nullable PrintBuffer prints;
    private final LaunchReport report;

    /** The buffer into which kernels print, one launch at a time. */
    record PrintBuffer(Buffer buffer, int bytes) {}

    Outcome(Launch launch, @Nullable PrintBuffer prints, LaunchReport report) {
        this.launch = launch;
        this.prints = prints;
        this.report = report;
    }

    LaunchReport report() {
        return report;
    }

    /** Comes before the launch's first dispatch. */
    void begin(Batch batch) {
        if (prints != null) {
            batch.encoder().clear(prints.buffer(), 0, prints.bytes());
        }
    }

    /** Puts a buffer of fault records first among the bindings for this batch, and returns the index of the launch's. */
    int claimFaultRecord(Batch batch, List<Bindable> bindings) {
        if (launch.kernel().faultSites().isEmpty()) {
            return 0;
        }
        Consumer<ByteBuffer> reader = report::readFaultRecord;
        HostRecord quick = batch.resources().hostRecord();
        boolean small =
                launch.counts() == null && (double) launch.x() * launch.y() * launch.z() <= HostRecord.MAX_INVOCATIONS;
        // Faults are listed in launch order, and those in the shared records are read last.
        if (quick != null && small && batch.hasFaultRecords(Batch.MAX_LAUNCHES) && quick.claim(batch, reader)) {
            bindings.set(0, quick.buffer());
            return 0;
        }
        bindings.set(0, batch.resources().faults().buffer());
        return batch.claimFaultRecord(reader);
    }

    /** Comes after the launch's last dispatch. */
    void end(Batch batch) {
        if (prints != null) {
            batch.read(prints.buffer(), 0, prints.bytes(), report::readPrints);
        }
    }
}
