package dev.kernelsmith.runtime.descriptor;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.format.proof.LaunchProof;
import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.MethodType;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Everything that the runtime knows about one compiled kernel. Immutable, and compared by identity. */
public final class KernelDescriptor {

    private final int format;
    private final Lookup lookup;
    private final Class<?> owner;
    private final String method;
    private final List<Parameter> parameters;
    private final List<Declaration> declarations;
    private final @Nullable WorkgroupSize workgroupSize;
    private final List<StaticField> staticFields;
    private final List<Table> tables;
    private final List<FaultSite> faultSites;
    private final List<Variant> variants;
    private final Map<String, String> proofs;
    private final List<Parameter> arguments;
    private final Map<String, Double> pads;
    private final Set<String> ownIndexArrays;
    private final Map<String, String> rowWidths;
    private final @Nullable Reduction reduction;
    private final boolean cooperative;
    private final int workgroupMemory;
    private final int compactWorkgroupMemory;
    private final List<Requirement> requirements;
    private final List<String> assertionClasses;
    private final List<PrintSite> printSites;
    private final List<Assumption> assumptions;
    private final @Nullable DigestsFile digestsFile;

    public KernelDescriptor(Draft draft) {
        format = draft.format;
        lookup = draft.lookup;
        owner = draft.owner;
        method = draft.method;
        parameters = List.copyOf(draft.parameters);
        declarations = declarationsOf(draft);
        workgroupSize = draft.workgroupSize;
        staticFields = List.copyOf(draft.staticFields);
        tables = List.copyOf(draft.tables);
        faultSites = List.copyOf(draft.faultSites);
        variants = List.copyOf(draft.variants);
        proofs = Map.copyOf(draft.proofs);
        arguments = parameters.stream()
                .filter(p -> p instanceof Parameter.Scalar || p instanceof Parameter.Array)
                .toList();
        pads = Map.copyOf(draft.pads);
        ownIndexArrays = Set.copyOf(draft.ownIndexArrays);
        rowWidths = Map.copyOf(draft.rowWidths);
        reduction = draft.reduction;
        cooperative = draft.cooperative;
        workgroupMemory = draft.workgroupMemory;
        compactWorkgroupMemory = draft.compactWorkgroupMemory;
        requirements = List.copyOf(draft.requirements);
        assertionClasses = List.copyOf(draft.assertionClasses);
        printSites = List.copyOf(draft.printSites);
        assumptions = List.copyOf(draft.assumptions);
        digestsFile = draft.digestsFile;
    }

    private static List<Declaration> declarationsOf(Draft draft) {
        Set<Declaration> found = new LinkedHashSet<>();
        for (int i = 0; i < draft.parameters.size(); i++) {
            Parameter parameter = draft.parameters.get(i);
            int dot = parameter.name().indexOf('.');
            String name = dot < 0 ? parameter.name() : parameter.name().substring(0, dot);
            Class<?> record = draft.recordsOfArrays.get(name);
            found.add(
                    record == null
                            ? new Declaration(parameter.name(), parameter.type(), i)
                            : new Declaration(name, record, -1));
        }
        return List.copyOf(found);
    }

    /** {@return the version of the kernel format that the processor wrote} */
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

    /** {@return all parameters of the method, in order, with the components of each record of arrays in its place} */
    public List<Parameter> parameters() {
        return parameters;
    }

    /** {@return the parameters as the method declares them} */
    public List<Declaration> declarations() {
        return reduction == null ? declarations : declarations.subList(0, declarations.size() - 1);
    }

    /** {@return null unless the kernel returns a value} */
    public @Nullable Reduction reduction() {
        return reduction;
    }

    /** {@return those of the declarations that the launcher takes, and then any result} */
    public List<Declaration> declaredArguments() {
        return declarations.stream()
                .filter(each -> each.isRecordOfArrays() || arguments.contains(parameters.get(each.parameter())))
                .toList();
    }

    /** {@return the components of a record of arrays}, whose class must not have changed since the build */
    public List<Declaration> componentsOf(Declaration record) {
        List<String> names = parameters.stream().map(Parameter::name).toList();
        return Stream.of(record.type().getRecordComponents())
                .map(component -> {
                    String path = record.name() + "." + component.getName();
                    return new Declaration(path, component.getType(), names.indexOf(path));
                })
                .toList();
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

    /** {@return the translations in all languages, best first} */
    public List<Variant> variants() {
        return variants;
    }

    /** {@return the test that a launch must pass for the proved variants in a language, if there are any} */
    public @Nullable LaunchProof proof(String language) {
        String text = proofs.get(language);
        return text == null ? null : LaunchProof.parse(text);
    }

    /** {@return the parameters that the caller supplies, in order: scalars and arrays} */
    public List<Parameter> arguments() {
        return arguments;
    }

    /** {@return the place among the {@link #arguments} of the one with this name} */
    public int argumentIndex(String name) {
        return arguments.stream().map(Parameter::name).toList().indexOf(name);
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

    /** {@return the parameter {@code width}, if every invocation writes this array at {@code y * width + x}} */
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

    /** {@return the same for its emulated and compact variants} */
    public int compactWorkgroupMemory() {
        return compactWorkgroupMemory;
    }

    /** {@return the device features without which only the emulated variants can run} */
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

    /** {@return null for a kernel that no processor has compiled} */
    public @Nullable DigestsFile digestsFile() {
        return digestsFile;
    }

    /** Opens a resource beside the launcher. A module hides it from the runtime, but not from a call made as the launcher. */
    public @Nullable InputStream open(String resource) throws IOException {
        Class<?> launcher = lookup.lookupClass();
        if (!launcher.getModule().isNamed()) {
            return launcher.getResourceAsStream(resource);
        }
        try {
            MethodType type = MethodType.methodType(InputStream.class, String.class);
            return (InputStream)
                    lookup.findVirtual(Class.class, "getResourceAsStream", type).invoke(launcher, resource);
        } catch (Error e) {
            throw e;
        } catch (Throwable e) {
            throw new IOException(e);
        }
    }
}
