package dev.kernelsmith.runtime.descriptor;

import dev.kernelsmith.annotation.Axis;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Everything that the runtime knows about one compiled kernel. Immutable, and compared by identity. */
public final class KernelDescriptor {
    private final int format;
    private final Lookup lookup;
    private final Class<?> owner;
    private final String method;
    private final List<Parameter> parameters;
    private final @Nullable WorkgroupSize workgroupSize;
    private final List<StaticField> staticFields;
    private final List<Table> tables;
    private final List<FaultSite> faultSites;
    private final List<Variant> variants;
    private final List<Parameter> arguments;
    private final Map<String, Double> pads;
    private final Set<String> ownIndexArrays;
    private final Map<String, String> rowWidths;
    private final boolean cooperative;
    private final int workgroupMemory;
    private final List<Requirement> requirements;
    private final List<String> assertionClasses;
    private final List<PrintSite> printSites;
    private final List<Assumption> assumptions;

    private KernelDescriptor(Builder builder) {
        format = builder.format;
        lookup = builder.lookup;
        owner = builder.owner;
        method = builder.method;
        parameters = List.copyOf(builder.parameters);
        workgroupSize = builder.workgroupSize;
        staticFields = List.copyOf(builder.staticFields);
        tables = List.copyOf(builder.tables);
        faultSites = List.copyOf(builder.faultSites);
        variants = List.copyOf(builder.variants);
        arguments = parameters.stream()
                .filter(p -> p instanceof Parameter.Scalar || p instanceof Parameter.Array)
                .toList();
        pads = Map.copyOf(builder.pads);
        ownIndexArrays = Set.copyOf(builder.ownIndexArrays);
        rowWidths = Map.copyOf(builder.rowWidths);
        cooperative = builder.cooperative;
        workgroupMemory = builder.workgroupMemory;
        requirements = List.copyOf(builder.requirements);
        assertionClasses = List.copyOf(builder.assertionClasses);
        printSites = List.copyOf(builder.printSites);
        assumptions = List.copyOf(builder.assumptions);
    }

    /**
     * Starts a descriptor.
     *
     * @param format the version of the kernel format that the processor wrote
     * @param lookup the launcher's own lookup, through which the method and the WGSL are reached
     * @param owner the class that declares the kernel
     * @param method the kernel's name
     * @return an empty builder
     */
    public static Builder builder(int format, Lookup lookup, Class<?> owner, String method) {
        return new Builder(format, lookup, owner, method);
    }

    /** {@return the version of the kernel format} */
    public int format() {
        return format;
    }

    /** {@return the launcher's lookup} */
    public Lookup lookup() {
        return lookup;
    }

    /** {@return the class that declares the kernel} */
    public Class<?> owner() {
        return owner;
    }

    /** {@return the name of the kernel method} */
    public String method() {
        return method;
    }

    /** {@return the kernel's name in messages, such as {@code Blas.saxpy}} */
    public String name() {
        return owner.getSimpleName() + "." + method;
    }

    /** {@return all parameters of the method, in order} */
    public List<Parameter> parameters() {
        return parameters;
    }

    /** {@return the workgroup size if the kernel names one or sees its workgroup} */
    public Optional<WorkgroupSize> workgroupSize() {
        return Optional.ofNullable(workgroupSize);
    }

    /** {@return the fields whose values go to the GPU with each launch} */
    public List<StaticField> staticFields() {
        return staticFields;
    }

    /** {@return the arrays that are copied from classes} */
    public List<Table> tables() {
        return tables;
    }

    /** {@return the places that can fault; the WGSL numbers them from 1} */
    public List<FaultSite> faultSites() {
        return faultSites;
    }

    /** {@return the WGSL translations, best first} */
    public List<Variant> variants() {
        return variants;
    }

    /** {@return the parameters that the caller supplies, in order: scalars and arrays} */
    public List<Parameter> arguments() {
        return arguments;
    }

    /** {@return what a read outside the array parameter of this name gives, if it is padded} */
    public OptionalDouble pad(String array) {
        Double value = pads.get(array);
        return value == null ? OptionalDouble.empty() : OptionalDouble.of(value);
    }

    /** {@return whether the array parameter of this name is accessed only at the invocation's global X id} */
    public boolean hasOwnIndex(String array) {
        return ownIndexArrays.contains(array);
    }

    /** {@return the {@code width} that {@link Builder#fillsRows} has named for this array parameter} */
    public Optional<String> rowWidth(String array) {
        return Optional.ofNullable(rowWidths.get(array));
    }

    /** {@return whether the kernel has an id parameter on this axis} */
    public boolean hasId(Axis axis) {
        return parameters.stream().anyMatch(p -> p instanceof Parameter.Id id && id.axis() == axis);
    }

    /** {@return whether the invocations past the grid run like the rest} */
    public boolean cooperative() {
        return cooperative;
    }

    /** {@return the bytes of workgroup memory that the WGSL declares} */
    public int workgroupMemory() {
        return workgroupMemory;
    }

    /** {@return the device features without which the kernel cannot run} */
    public List<Requirement> requirements() {
        return requirements;
    }

    /** {@return the binary names of the top-level classes whose assertion status goes to the GPU} */
    public List<String> assertionClasses() {
        return assertionClasses;
    }

    /** {@return the places that print; the WGSL numbers them from 1} */
    public List<PrintSite> printSites() {
        return printSites;
    }

    /** {@return what must be true of the loaded classes for the WGSL to mean what the Java does} */
    public List<Assumption> assumptions() {
        return assumptions;
    }

    /** Collects a descriptor. Each list keeps the order of the calls. */
    public static final class Builder {
        private final int format;
        private final Lookup lookup;
        private final Class<?> owner;
        private final String method;
        private final List<Parameter> parameters = new ArrayList<>();
        private @Nullable WorkgroupSize workgroupSize;
        private final List<StaticField> staticFields = new ArrayList<>();
        private final List<Table> tables = new ArrayList<>();
        private final List<FaultSite> faultSites = new ArrayList<>();
        private final List<Variant> variants = new ArrayList<>();
        private final Map<String, Double> pads = new HashMap<>();
        private final Set<String> ownIndexArrays = new HashSet<>();
        private final Map<String, String> rowWidths = new HashMap<>();
        private boolean cooperative;
        private int workgroupMemory;
        private final List<Requirement> requirements = new ArrayList<>();
        private final List<String> assertionClasses = new ArrayList<>();
        private final List<PrintSite> printSites = new ArrayList<>();
        private final List<Assumption> assumptions = new ArrayList<>();

        private Builder(int format, Lookup lookup, Class<?> owner, String method) {
            this.format = format;
            this.lookup = lookup;
            this.owner = owner;
            this.method = method;
        }

        /** Adds a {@link Parameter.Id}. */
        public Builder id(String name, IdKind kind, Axis axis) {
            parameters.add(new Parameter.Id(name, kind, axis));
            return this;
        }

        /** Adds a {@link Parameter.Scalar}. */
        public Builder scalar(String name, Class<?> type) {
            parameters.add(new Parameter.Scalar(name, type));
            return this;
        }

        /** Adds a {@link Parameter.Array}. */
        public Builder array(String name, Class<?> type, Access access) {
            parameters.add(new Parameter.Array(name, type, access));
            return this;
        }

        /** Adds a {@link Parameter.Shared}. */
        public Builder shared(String name, Class<?> type, int... shape) {
            parameters.add(new Parameter.Shared(
                    name, type, Arrays.stream(shape).boxed().toList()));
            return this;
        }

        /** Says what a read outside an array parameter gives. */
        public Builder pad(String array, double value) {
            pads.put(array, value);
            return this;
        }

        /** Says that an array parameter is accessed only at the global X id, in a kernel with no id on Y or Z. */
        public Builder ownIndex(String array) {
            ownIndexArrays.add(array);
            return this;
        }

        /** Says that every invocation writes the element {@code y * width + x} of an array that the kernel never reads. */
        public Builder fillsRows(String array, String width) {
            rowWidths.put(array, width);
            return this;
        }

        /** Marks a kernel with shared memory, a barrier, a collective or a subgroup operation. */
        public Builder cooperative() {
            cooperative = true;
            return this;
        }

        /** Gives the most workgroup memory that a variant declares. */
        public Builder workgroupMemory(int bytes) {
            workgroupMemory = bytes;
            return this;
        }

        /** Adds a {@link Requirement}. */
        public Builder requires(String feature, String file, int line) {
            requirements.add(new Requirement(feature, file, line));
            return this;
        }

        /** Fixes the workgroup size, for a kernel that names one or sees its workgroup. */
        public Builder workgroupSize(int x, int y, int z) {
            workgroupSize = new WorkgroupSize(x, y, z);
            return this;
        }

        /** Adds a {@link StaticField}. */
        public Builder staticField(String declaringClass, String name, Class<?> type) {
            return staticObject(declaringClass, name, type.getName());
        }

        /** Adds a {@link StaticField} whose type is given by its canonical name. */
        public Builder staticObject(String declaringClass, String name, String type) {
            staticFields.add(new StaticField(declaringClass, name, type));
            return this;
        }

        /** Adds the {@link Table} of a {@code static final} array. */
        public Builder table(String declaringClass, String name, String type) {
            tables.add(new Table(declaringClass, name, type, false));
            return this;
        }

        /** Adds the {@link Table} of an enum's instance field. */
        public Builder enumTable(String enumClass, String name, String type) {
            tables.add(new Table(enumClass, name, type, true));
            return this;
        }

        /** Adds a {@link FaultSite.Index}. */
        public Builder indexSite(String file, int line, String array) {
            faultSites.add(new FaultSite.Index(file, line, array));
            return this;
        }

        /** Adds a {@link FaultSite.ParameterIndex}. */
        public Builder parameterIndexSite(String file, int line, String array) {
            faultSites.add(new FaultSite.ParameterIndex(file, line, array));
            return this;
        }

        /** Adds a {@link FaultSite.LocalIndex}. */
        public Builder localIndexSite(String file, int line, String array, int length) {
            faultSites.add(new FaultSite.LocalIndex(file, line, array, length));
            return this;
        }

        /** Adds a {@link FaultSite.Division}. */
        public Builder divisionSite(String file, int line) {
            faultSites.add(new FaultSite.Division(file, line));
            return this;
        }

        /** Adds a {@link FaultSite.Assertion}. */
        public Builder assertionSite(String file, int line, String format, Class<?>... valueTypes) {
            faultSites.add(new FaultSite.Assertion(file, line, format, List.of(valueTypes)));
            return this;
        }

        /** Adds a launch word that says whether assertions are enabled in a top-level class. */
        public Builder assertionStatus(String topLevelClassBinaryName) {
            assertionClasses.add(topLevelClassBinaryName);
            return this;
        }

        /** Adds a {@link FaultSite.Other}. */
        public Builder faultSite(String file, int line, String message) {
            faultSites.add(new FaultSite.Other(file, line, message));
            return this;
        }

        /** Adds an {@link Assumption.Methods}. */
        public Builder assumesMethods(String owner, String name, String digest) {
            assumptions.add(new Assumption.Methods(owner, name, digest));
            return this;
        }

        /** Adds an {@link Assumption.Layout}. */
        public Builder assumesLayout(String owner, String members) {
            assumptions.add(new Assumption.Layout(owner, members));
            return this;
        }

        /** Adds a {@link PrintSite}. */
        public Builder printSite(String format, Class<?>... valueTypes) {
            printSites.add(new PrintSite(format, List.of(valueTypes)));
            return this;
        }

        /** Adds a {@link Variant} with workgroups of {@code x} by {@code y} by {@code z}. */
        public Builder variant(String resource, int x, int y, int z, String... preconditions) {
            variants.add(new Variant(resource, new WorkgroupSize(x, y, z), Set.of(preconditions)));
            return this;
        }

        /** {@return the finished descriptor} */
        public KernelDescriptor build() {
            return new KernelDescriptor(this);
        }
    }
}
