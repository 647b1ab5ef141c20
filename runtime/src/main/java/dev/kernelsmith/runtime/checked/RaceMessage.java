package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.jvm.run.Geometry;
import dev.kernelsmith.runtime.jvm.site.Site;

/** Words a data race: the element, both accesses, and the cure. */
final class RaceMessage {
    private RaceMessage() {}

    static String of(KernelDescriptor kernel, Geometry geometry, ElementNames names, Touch first, Touch second) {
        String element = names.at(second.site());
        String alias = names.at(first.site());
        String reason = names.views().isEmpty() ? "one array was passed twice" : "the two overlap";
        String problem = "data race on " + element
                + (alias.equals(element) ? "" : ", which is also " + alias + " since " + reason)
                + ". It is " + describe(first, geometry) + ", and " + describe(second, geometry) + ". "
                + cure(kernel, first, second);
        return FaultMessages.at(kernel, second.site().file(), second.site().line(), problem);
    }

    private static String describe(Touch touch, Geometry geometry) {
        String verb = switch (touch.site().use()) {
            case READ -> "read";
            case WRITE -> "written";
            case ATOMIC -> "updated atomically";
            case ATOMIC_READ -> "read atomically";
        };
        return verb + " at " + touch.site().file() + ":" + touch.site().line() + " by "
                + geometry.describe(touch.workgroup(), touch.lane());
    }

    private static String cure(KernelDescriptor kernel, Touch first, Touch second) {
        boolean mixed = first.site().use().isAtomic() || second.site().use().isAtomic();
        boolean reads = first.site().use() == Site.Use.READ || second.site().use() == Site.Use.READ;
        String atomics =
                mixed ? "use Atomics for both" + (reads ? ", with Atomics.get for the read" : "") : "use Atomics";
        if (kernel.workgroupSize().isPresent() && first.workgroup() == second.workgroup()) {
            return "No barrier lies between them: add Workgroup.barrier(), or " + atomics;
        }
        String reason = first.workgroup() == second.workgroup()
                        || kernel.workgroupSize().isEmpty()
                ? "Invocations run in any order"
                : "No barrier orders different workgroups";
        return reason + ": write to a separate array, split the work into two launches, or " + atomics;
    }
}
