package dev.kernelsmith.runtime.descriptor;

import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.WorkgroupSize;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parts of a {@link KernelDescriptor} while they are being collected. Its methods say what each means. */
public final class Draft {
    public final int format;
    public final Lookup lookup;
    public final Class<?> owner;
    public final String method;
    public final List<Parameter> parameters = new ArrayList<>();
    public final Map<String, Class<?>> recordsOfArrays = new HashMap<>();
    public @Nullable WorkgroupSize workgroupSize;
    public final List<StaticField> staticFields = new ArrayList<>();
    public final List<Table> tables = new ArrayList<>();
    public final List<FaultSite> faultSites = new ArrayList<>();
    public final List<Variant> variants = new ArrayList<>();
    public final Map<String, String> proofs = new HashMap<>();
    public final Map<String, Double> pads = new HashMap<>();
    public final Set<String> ownIndexArrays = new HashSet<>();
    public final Map<String, String> rowWidths = new HashMap<>();
    public @Nullable Reduction reduction;
    public boolean cooperative;
    public int workgroupMemory;
    public int compactWorkgroupMemory;
    public final List<Requirement> requirements = new ArrayList<>();
    public final List<String> assertionClasses = new ArrayList<>();
    public final List<PrintSite> printSites = new ArrayList<>();
    public final List<Assumption> assumptions = new ArrayList<>();
    public @Nullable DigestsFile digestsFile;

    /** Starts a kernel of the newest format. */
    public Draft(Lookup lookup, Class<?> owner, String method) {
        this(KernelFormat.VERSION, lookup, owner, method);
    }

    public Draft(int format, Lookup lookup, Class<?> owner, String method) {
        this.format = format;
        this.lookup = lookup;
        this.owner = owner;
        this.method = method;
    }

    /** Adds a WGSL variant with workgroups of {@code x} by {@code y} by {@code z}. */
    public void addVariant(String resource, int x, int y, int z, String... preconditions) {
        variants.add(new Variant(KernelFormat.WGSL, resource, new WorkgroupSize(x, y, z), Set.of(preconditions)));
    }
}
