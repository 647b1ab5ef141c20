package dev.kernelsmith.runtime.jvm.run;

import dev.kernelsmith.runtime.descriptor.FaultSite.Overshoot;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.driver.FaultMessages;
import dev.kernelsmith.runtime.driver.KernelWarning;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Notices when an invocation past the grid brings data to one of the places that the kernel's descriptor lists. */
public final class OvershootWatch {
    /** A read that can bring data to the use with this index. */
    private record Source(int use, Overshoot.Read read) {}

    private final KernelDescriptor kernel;
    private final boolean refusesWarnings;
    private final KernelWarning warning;
    private final List<Overshoot> uses;
    private final Map<Integer, List<Integer>> usesAt = new HashMap<>();
    private final Map<Integer, List<Source>> sourcesAt = new HashMap<>();

    OvershootWatch(KernelDescriptor kernel, List<Site> sites, boolean refusesWarnings) {
        this.kernel = kernel;
        this.refusesWarnings = refusesWarnings;
        warning = new KernelWarning(kernel);
        uses = uses(kernel);
        for (int index = 0; index < uses.size(); index++) {
            Overshoot use = uses.get(index);
            for (Site site : nearest(sites, use.operation(), use.file(), use.line())) {
                usesAt.computeIfAbsent(site.number(), key -> new ArrayList<>()).add(index);
            }
            for (Overshoot.Read read : use.reads()) {
                for (Site site : nearest(sites, operation(read), read.file(), read.line())) {
                    sourcesAt
                            .computeIfAbsent(site.number(), key -> new ArrayList<>())
                            .add(new Source(index, read));
                }
            }
        }
    }

    /** Whether the access may be one of those that are listed, and so must tell the invocation of itself. */
    public static boolean mayWatch(KernelDescriptor kernel, Site.Element site) {
        String operation = operation(site);
        return uses(kernel).stream()
                .anyMatch(use -> use.operation().equals(operation)
                        || use.reads().stream().anyMatch(read -> operation(read).equals(operation)));
    }

    private static List<Overshoot> uses(KernelDescriptor kernel) {
        return kernel.cooperative()
                ? kernel.faultSites().stream()
                        .filter(Overshoot.class::isInstance)
                        .map(Overshoot.class::cast)
                        .toList()
                : List.of();
    }

    /** A class file may place a part of a statement on another of its lines than the source does. */
    private static List<Site> nearest(List<Site> sites, String operation, String file, int line) {
        Map<Integer, List<Site>> byDistance = sites.stream()
                .filter(site -> site.file().equals(file) && operation(site).equals(operation))
                .collect(Collectors.groupingBy(site -> Math.abs(site.line() - line)));
        return byDistance.isEmpty()
                ? List.of()
                : Objects.requireNonNull(byDistance.get(Collections.min(byDistance.keySet())));
    }

    private static String operation(Overshoot.Read read) {
        return "read " + read.array();
    }

    private static String operation(Site site) {
        if (site instanceof Site.Element access
                && access.arrays().size() == 1
                && access.arrays().get(0).isParameter()) {
            String array = access.arrays().get(0).name();
            return switch (access.use()) {
                case READ -> "read " + array;
                case WRITE -> "store " + array;
                case ATOMIC -> "atomic " + array;
                case ATOMIC_READ -> "";
            };
        }
        return site instanceof Site.Stop stop ? stop.collective().toString() : "";
    }

    /**
     * An invocation that is past the grid along these axes has come to a site.
     *
     * @param fed the uses for which it has read data so far
     */
    void arrive(int site, Launch launch, int pastAxes, BitSet fed, boolean bringsZero) {
        for (Source source : sourcesAt.getOrDefault(site, List.of())) {
            if ((source.read().axes() & pastAxes & ~paddedAxes(source.read().array(), launch)) != 0) {
                fed.set(source.use());
            }
        }
        for (int index : usesAt.getOrDefault(site, List.of())) {
            Overshoot use = uses.get(index);
            if (((use.axes() & pastAxes) == 0 && !fed.get(index)) || !use.harm().includes(bringsZero)) {
                continue;
            }
            if (use.isFault() || refusesWarnings) {
                throw new KernelFault(FaultMessages.at(kernel, use.file(), use.line(), use.message()));
            }
            warning.raise(use);
        }
    }

    /** The axes along which the array is padded and ends with the grid. */
    private int paddedAxes(String array, Launch launch) {
        if (kernel.pad(array).isEmpty()) {
            return 0;
        }
        int axes = 0;
        for (int length : launch.shape(kernel.argumentIndex(array))) {
            axes |= (length == launch.x() ? 1 : 0) | (length == launch.y() ? 2 : 0) | (length == launch.z() ? 4 : 0);
        }
        return axes;
    }
}
