package dev.kernelsmith.runtime;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.format.Access;
import dev.kernelsmith.format.Harm;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.runtime.call.KernelSignature;
import dev.kernelsmith.runtime.data.Rights;
import dev.kernelsmith.runtime.descriptor.Assumption;
import dev.kernelsmith.runtime.descriptor.DigestsFile;
import dev.kernelsmith.runtime.descriptor.Draft;
import dev.kernelsmith.runtime.descriptor.FaultSite;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.descriptor.PrintSite;
import dev.kernelsmith.runtime.descriptor.Reduction;
import dev.kernelsmith.runtime.descriptor.Requirement;
import dev.kernelsmith.runtime.descriptor.StaticField;
import dev.kernelsmith.runtime.descriptor.Table;
import dev.kernelsmith.runtime.descriptor.Variant;
import java.lang.invoke.MethodHandles.Lookup;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** A kernel as its generated launcher holds it. Programs call the launcher, and have no need of this class. */
public final class CompiledKernel {

    private final KernelSignature signature;

    private CompiledKernel(KernelDescriptor descriptor) {
        Rights.grant(descriptor.lookup());
        signature = new KernelSignature(descriptor);
    }

    /**
     * Starts the description of a kernel.
     *
     * @param format the version of the kernel format that the processor wrote
     * @param lookup the launcher's own lookup, through which the method and the WGSL are reached
     * @param owner the class that declares the kernel
     * @param method the kernel's name
     * @return an empty builder
     * @throws GpuException if the format is later than this runtime, whose builder might lack the methods that follow
     */
    public static Builder builder(int format, Lookup lookup, Class<?> owner, String method) {
        if (format < 1 || format > KernelFormat.VERSION) {
            throw new GpuException("Kernel " + owner.getSimpleName() + "." + method + " was compiled to format "
                    + format + ", but this runtime reads formats 1 to " + KernelFormat.VERSION
                    + ". Upgrade kernelsmith-runtime.");
        }
        return new Builder(new Draft(format, lookup, owner, method));
    }

    /**
     * Uploads the arrays, runs the kernel, and reads back what it writes. If this throws, the arrays are unchanged.
     *
     * @param arguments the scalars, boxed, the arrays and the records of arrays, in the order of the kernel's parameters
     * @throws KernelFaultException if this launch faults
     */
    public void launchWithArrays(Gpu gpu, Grid grid, Object[] arguments) {
        Objects.requireNonNull(gpu, "gpu is null").launch(signature, grid, arguments, false);
    }

    /**
     * Queues a run of the kernel.
     *
     * @param arguments the scalars, boxed, and a {@link GpuBuffer} for each array or record of arrays, in the order of the parameters,
     *     and then one for the result if the kernel returns a value
     */
    public void launchWithBuffers(Gpu gpu, Grid grid, Object[] arguments) {
        Objects.requireNonNull(gpu, "gpu is null").launch(signature, grid, arguments, true);
    }

    /**
     * Does what {@link #launchWithArrays} does, for a kernel that returns a value.
     *
     * @return what its invocations return, combined and boxed
     */
    public Object reduceWithArrays(Gpu gpu, Grid grid, Object[] arguments) {
        return Objects.requireNonNull(gpu, "gpu is null").reduce(signature, grid, arguments, false);
    }

    /**
     * Runs a kernel that returns a value on buffers, and waits for it.
     *
     * @return what its invocations return, combined and boxed
     * @throws KernelFaultException if this launch faults, or reads a buffer that a fault has spoiled
     */
    public Object reduceWithBuffers(Gpu gpu, Grid grid, Object[] arguments) {
        return Objects.requireNonNull(gpu, "gpu is null").reduce(signature, grid, arguments, true);
    }

    @Override
    public String toString() {
        return signature.kernel().name();
    }

    /**
     * What a launcher says about a kernel, as {@code docs/kernel-format.md} lays down. Each list keeps the order of the
     * calls. Jars of compiled kernels call these methods, so they only ever grow.
     */
    public static final class Builder {
        private final Draft draft;

        private Builder(Draft draft) {
            this.draft = draft;
        }

        /** Adds an id parameter, of a kind such as {@code global-id}. */
        public Builder id(String name, String kind, Axis axis) {
            draft.parameters.add(new Parameter.Id(name, KernelFormat.constant(IdKind.class, kind), axis));
            return this;
        }

        /** Adds a parameter that is no array. */
        public Builder scalar(String name, Class<?> type) {
            draft.parameters.add(new Parameter.Scalar(name, type));
            return this;
        }

        /** Adds an array parameter, with an access such as {@code read-write}. */
        public Builder array(String name, Class<?> type, String access) {
            draft.parameters.add(new Parameter.Array(name, type, KernelFormat.constant(Access.class, access)));
            return this;
        }

        /** Says that the method declares one record in place of the parameters whose names start with this one and a dot. */
        public Builder recordOfArrays(String name, Class<?> type) {
            draft.recordsOfArrays.put(name, type);
            return this;
        }

        /** Says that the array that was added last takes the {@code sum}, {@code min} or {@code max} of what the method returns. */
        public Builder reduce(String operation) {
            return reduce(KernelFormat.constant(Reduce.class, operation), "");
        }

        /** The same for values that a static method of the kernel's class combines. */
        public Builder reduceBy(String method) {
            return reduce(Reduce.NONE, method);
        }

        private Builder reduce(Reduce op, String method) {
            Class<?> result = draft.parameters.get(draft.parameters.size() - 1).type();
            draft.reduction = new Reduction(op, method, result.getComponentType());
            return this;
        }

        /** Adds a {@code @Shared} parameter. */
        public Builder shared(String name, Class<?> type, int... shape) {
            draft.parameters.add(new Parameter.Shared(
                    name, type, Arrays.stream(shape).boxed().toList()));
            return this;
        }

        /** Says what a read outside an array parameter gives. */
        public Builder pad(String array, double value) {
            draft.pads.put(array, value);
            return this;
        }

        /** Says that an array parameter is accessed only at the global X id, in a kernel with no id on Y or Z. */
        public Builder ownIndex(String array) {
            draft.ownIndexArrays.add(array);
            return this;
        }

        /** Says that every invocation writes the element {@code y * width + x} of an array that the kernel never reads. */
        public Builder fillsRows(String array, String width) {
            draft.rowWidths.put(array, width);
            return this;
        }

        /** Marks a kernel with shared memory, a barrier, a collective or a subgroup operation. */
        public Builder cooperative() {
            draft.cooperative = true;
            return this;
        }

        /** Gives the most workgroup memory that a variant declares. */
        public Builder workgroupMemory(int bytes) {
            draft.workgroupMemory = bytes;
            return this;
        }

        /** Gives the same for the emulated and compact variants, which {@link #workgroupMemory} does not count. */
        public Builder compactWorkgroupMemory(int bytes) {
            draft.compactWorkgroupMemory = bytes;
            return this;
        }

        /** Names a feature that the device must have or emulate, and the line that needs it. */
        public Builder requires(String feature, String file, int line) {
            draft.requirements.add(new Requirement(feature, file, line));
            return this;
        }

        /** Fixes the workgroup size, for a kernel that names one or sees its workgroup. */
        public Builder workgroupSize(int x, int y, int z) {
            draft.workgroupSize = new WorkgroupSize(x, y, z);
            return this;
        }

        /** Adds a primitive field that is read at the kernel's first launch. */
        public Builder staticField(String declaringClass, String name, Class<?> type) {
            return staticObject(declaringClass, name, type.getName());
        }

        /** Adds such a field of any type, which is given by its canonical name. */
        public Builder staticObject(String declaringClass, String name, String type) {
            draft.staticFields.add(new StaticField(declaringClass, name, type));
            return this;
        }

        /** Adds a {@code static final} array that is copied at the kernel's first launch. */
        public Builder table(String declaringClass, String name, String type) {
            draft.tables.add(new Table(declaringClass, name, type, Table.Kind.WHOLE));
            return this;
        }

        /** Adds such an array as a kind of table: {@code optional}, {@code joined-rows} or {@code row-starts}. */
        public Builder table(String declaringClass, String name, String type, String kind) {
            draft.tables.add(new Table(declaringClass, name, type, KernelFormat.constant(Table.Kind.class, kind)));
            return this;
        }

        /** Adds a table of an enum's instance field, with an element for each constant. */
        public Builder enumTable(String enumClass, String name, String type) {
            draft.tables.add(new Table(enumClass, name, type, Table.Kind.OF_ENUM));
            return this;
        }

        /** Adds a place where an index into a table or an inner dimension can be bad. */
        public Builder indexSite(String file, int line, String array) {
            draft.faultSites.add(new FaultSite.Index(file, line, array));
            return this;
        }

        /** Adds a place where an index into an array parameter can be bad. */
        public Builder parameterIndexSite(String file, int line, String array) {
            draft.faultSites.add(new FaultSite.ParameterIndex(file, line, array));
            return this;
        }

        /** Adds a place where an index into a local or shared array can be bad. */
        public Builder localIndexSite(String file, int line, String array, int length) {
            draft.faultSites.add(new FaultSite.LocalIndex(file, line, array, length));
            return this;
        }

        /** Adds a place where a divisor can be zero. */
        public Builder divisionSite(String file, int line) {
            draft.faultSites.add(new FaultSite.Division(file, line));
            return this;
        }

        /** Adds an assertion. */
        public Builder assertionSite(String file, int line, String format, Class<?>... valueTypes) {
            draft.faultSites.add(new FaultSite.Assertion(file, line, format, List.of(valueTypes)));
            return this;
        }

        /** Adds a {@code throw}, whose format gives the exception's class and message. */
        public Builder exceptionSite(String file, int line, String format, Class<?>... valueTypes) {
            draft.faultSites.add(new FaultSite.Thrown(file, line, format, List.of(valueTypes)));
            return this;
        }

        /** Adds a launch word that says whether assertions are enabled in a top-level class. */
        public Builder assertionStatus(String topLevelClassBinaryName) {
            draft.assertionClasses.add(topLevelClassBinaryName);
            return this;
        }

        /** Adds a place that can fault with a fixed message. */
        public Builder faultSite(String file, int line, String message) {
            draft.faultSites.add(new FaultSite.Other(file, line, message));
            return this;
        }

        /** Adds a place where data from past the grid is a fault or a warning, with a harm such as {@code non-zero}. */
        public Builder overshootSite(
                String file, int line, String message, boolean isFault, String operation, String harm, int axes) {
            draft.faultSites.add(new FaultSite.Overshoot(
                    file, line, message, isFault, operation, KernelFormat.constant(Harm.class, harm), axes, List.of()));
            return this;
        }

        /** Adds a read that can bring such data to the place that was added last. */
        public Builder overshootRead(String file, int line, String array, int axes) {
            FaultSite.Overshoot site = (FaultSite.Overshoot) draft.faultSites.remove(draft.faultSites.size() - 1);
            draft.faultSites.add(site.with(new FaultSite.Overshoot.Read(file, line, array, axes)));
            return this;
        }

        /** Says that a class's compiled methods of this name must have this digest. */
        public Builder assumesMethods(String owner, String name, String digest) {
            draft.assumptions.add(new Assumption.Methods(owner, name, digest));
            return this;
        }

        /** Says that a class must have these enum constants or record components. */
        public Builder assumesLayout(String owner, String members) {
            draft.assumptions.add(new Assumption.Layout(owner, members));
            return this;
        }

        /** Names the file with the digests of the source that was translated, and the classes that it numbers. */
        public Builder assumesDigests(String resource, String... classes) {
            draft.digestsFile = new DigestsFile(resource, List.of(classes));
            return this;
        }

        /** Adds a place that prints. */
        public Builder printSite(String format, Class<?>... valueTypes) {
            draft.printSites.add(new PrintSite(format, List.of(valueTypes)));
            return this;
        }

        /** Adds a WGSL translation with workgroups of {@code x} by {@code y} by {@code z}. */
        public Builder variant(String resource, int x, int y, int z, String... preconditions) {
            return variant(KernelFormat.WGSL, resource, x, y, z, preconditions);
        }

        /** Adds a translation into a language such as {@code wgsl}. A device passes over those in languages that it lacks. */
        public Builder variant(String language, String resource, int x, int y, int z, String... preconditions) {
            draft.variants.add(new Variant(language, resource, new WorkgroupSize(x, y, z), Set.of(preconditions)));
            return this;
        }

        /** Gives the test that a launch must pass for a language's variants with the precondition {@code proved}. */
        public Builder proof(String language, String steps) {
            draft.proofs.put(language, steps);
            return this;
        }

        /** Says how to launch the PTX variant that was added last. */
        public Builder block(int threads, int dynamicSharedBytes) {
            int last = draft.variants.size() - 1;
            draft.variants.set(last, draft.variants.get(last).in(new Variant.Block(threads, dynamicSharedBytes)));
            return this;
        }

        /** {@return the finished kernel} */
        public CompiledKernel build() {
            return new CompiledKernel(new KernelDescriptor(draft));
        }
    }
}
