package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.FaultRecord;
import dev.kernelsmith.runtime.descriptor.FaultSite;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.driver.KernelWarning;
import dev.kernelsmith.runtime.driver.Launch;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.IllegalFormatException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the records that one launch has left into its fault, its warning and its printed text. The driver guards it. */
public final class LaunchReport {
    public static final int FAULT_RECORD_BYTES = FaultRecord.WORDS * Integer.BYTES;

    private final Launch launch;
    private final List<Fault> faults;
    private final KernelWarning warning;
    private boolean faulted;

    /** @param faults the list of the next fence, which gets this launch's first fault */
    public LaunchReport(Launch launch, List<Fault> faults, KernelWarning warning) {
        this.launch = launch;
        this.faults = faults;
        this.warning = warning;
    }

    /** Whether the fault record that starts at this offset in little-endian bytes has a fault or a warning. */
    public static boolean isFilledIn(ByteBuffer records, int offset) {
        return records.getInt(offset + FaultRecord.CLAIMED * Integer.BYTES) != 0
                || records.getInt(offset + FaultRecord.WARNING * Integer.BYTES) != 0;
    }

    /** The same bytes of one fault record, positioned at its payload. */
    public static ByteBuffer atPayload(ByteBuffer record) {
        return record.position(FaultRecord.PAYLOAD * Integer.BYTES);
    }

    /** Reads the little-endian bytes of one fault record that is filled in. */
    public void readFaultRecord(ByteBuffer record) {
        List<FaultSite> sites = launch.kernel().faultSites();
        int faultSite = record.getInt(FaultRecord.SITE * Integer.BYTES);
        int warningSite = faultSite == 0 ? record.getInt(FaultRecord.WARNING * Integer.BYTES) : 0;
        if (warningSite >= 1
                && warningSite <= sites.size()
                && sites.get(warningSite - 1) instanceof FaultSite.Overshoot site) {
            warning.raise(site);
        } else {
            fail(describe(faultSite, atPayload(record)), null);
        }
    }

    /** Prints what the little-endian bytes of the whole print buffer hold. */
    public void readPrints(ByteBuffer buffer) {
        try {
            PrintRecords.print(launch.kernel(), buffer);
        } catch (RuntimeException e) {
            fail(FaultMessages.in(launch.kernel(), "it could not print: " + e), e);
        }
    }

    /** Gives the launch a fault, unless it has one. */
    public void fail(String message, @Nullable Throwable cause) {
        if (!faulted) {
            faulted = true;
            faults.add(new Fault(launch, message, cause));
        }
    }

    /** Gives the launch the fault that the device would not start it. */
    public void refuse(String reason, Throwable cause) {
        fail(FaultMessages.in(launch.kernel(), "the device could not start it: " + reason), cause);
    }

    private String describe(int number, ByteBuffer payload) {
        KernelDescriptor kernel = launch.kernel();
        if (number < 1 || number > kernel.faultSites().size()) {
            return FaultMessages.in(
                    kernel, "its compiled code names the unknown fault site " + number + ". Recompile it.");
        }
        FaultSite site = kernel.faultSites().get(number - 1);
        String file = site.file();
        int line = site.line();
        if (site instanceof FaultSite.ParameterIndex index) {
            return FaultMessages.parameterIndex(
                    kernel, file, line, index.array(), payload.getInt(), lengthOf(index.array()));
        } else if (site instanceof FaultSite.LocalIndex index) {
            return FaultMessages.localIndex(kernel, file, line, index.array(), payload.getInt(), index.length());
        } else if (site instanceof FaultSite.Index index) {
            return FaultMessages.localIndex(kernel, file, line, index.array(), payload.getInt(), payload.getInt());
        } else if (site instanceof FaultSite.Assertion assertion) {
            return FaultMessages.assertion(
                    kernel, file, line, message(assertion.format(), assertion.valueTypes(), payload));
        } else if (site instanceof FaultSite.Thrown thrown) {
            return FaultMessages.at(kernel, file, line, message(thrown.format(), thrown.valueTypes(), payload));
        } else if (site instanceof FaultSite.Overshoot overshoot) {
            return FaultMessages.at(kernel, file, line, overshoot.message());
        } else if (site instanceof FaultSite.Other other) {
            return FaultMessages.at(kernel, file, line, other.message());
        }
        return FaultMessages.division(kernel, file, line);
    }

    private static String message(String format, List<Class<?>> types, ByteBuffer payload) {
        Object[] values = Primitives.read(types, payload);
        try {
            return String.format(format, values);
        } catch (IllegalFormatException e) {
            return format + " " + Arrays.toString(values);
        }
    }

    private int lengthOf(String array) {
        return launch.shape(launch.kernel().argumentIndex(array))[0];
    }
}
