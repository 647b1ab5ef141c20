package dev.kernelsmith.runtime.descriptor;

import dev.kernelsmith.annotation.Axis;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    private final List<FaultSite> faultSites;
    private final List<Variant> variants;

    private KernelDescriptor(Builder builder) {
        format = builder.format;
        lookup = builder.lookup;
        owner = builder.owner;
        method = builder.method;
        parameters = List.copyOf(builder.parameters);
        workgroupSize = builder.workgroupSize;
        staticFields = List.copyOf(builder.staticFields);
        faultSites = List.copyOf(builder.faultSites);
        variants = List.copyOf(builder.variants);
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

    /** {@return the places that can fault; the WGSL numbers them from 1} */
    public List<FaultSite> faultSites() {
        return faultSites;
    }

    /** {@return the WGSL translations, best first} */
    public List<Variant> variants() {
        return variants;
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
        private final List<FaultSite> faultSites = new ArrayList<>();
        private final List<Variant> variants = new ArrayList<>();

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

        /** Fixes the workgroup size, for a kernel that names one or sees its workgroup. */
        public Builder workgroupSize(int x, int y, int z) {
            workgroupSize = new WorkgroupSize(x, y, z);
            return this;
        }

        /** Adds a {@link StaticField}. */
        public Builder staticField(String declaringClass, String name, Class<?> type) {
            staticFields.add(new StaticField(declaringClass, name, type));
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
