package dev.kernelsmith.runtime.call;

import dev.kernelsmith.runtime.data.ArrayRecord;
import dev.kernelsmith.runtime.descriptor.Declaration;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.session.RecordHandle;
import dev.kernelsmith.runtime.staleness.Assumptions;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts the components of each record of arrays in its place among a call's arguments. The rest of a launch sees no record. */
final class RecordArguments {
    private final KernelDescriptor kernel;
    private final List<Declaration> declared;
    private volatile boolean matchesClasses;

    RecordArguments(KernelDescriptor kernel) {
        this.kernel = kernel;
        declared = kernel.declaredArguments();
    }

    Object[] takeApart(Object[] arguments, boolean asBuffers) {
        if (arguments.length != declared.size()) {
            throw new IllegalArgumentException(
                    "Kernel " + kernel.name() + " takes " + declared.size() + " arguments, not " + arguments.length);
        }
        if (!matchesClasses) {
            // A record that has changed since the build would give its components to the wrong parameters.
            Assumptions.check(kernel);
            matchesClasses = true;
        }
        List<Object> values = new ArrayList<>(kernel.arguments().size());
        for (int i = 0; i < arguments.length; i++) {
            if (declared.get(i).isRecordOfArrays()) {
                values.addAll(leaves(declared.get(i), arguments[i], asBuffers));
            } else {
                values.add(arguments[i]);
            }
        }
        return values.toArray();
    }

    private List<Object> leaves(Declaration record, @Nullable Object value, boolean asBuffers) {
        if (value == null) {
            throw new NullPointerException(describe(record.name()) + " is null");
        }
        if (asBuffers && value instanceof RecordHandle buffer && buffer.layout().type() == record.type()) {
            return buffer.leaves();
        }
        if (!asBuffers && value.getClass() == record.type()) {
            return ArrayRecord.of(record.type()).takeApart(value, path -> describe(record.name() + "." + path));
        }
        throw new IllegalArgumentException(describe(record.name()) + " must be a " + (asBuffers ? "GpuBuffer of " : "")
                + record.type().getTypeName() + ", not a " + RecordHandle.kindOf(value));
    }

    private String describe(String name) {
        return "Argument " + name + " of kernel " + kernel.name();
    }
}
