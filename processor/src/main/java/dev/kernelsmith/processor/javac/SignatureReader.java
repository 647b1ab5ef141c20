package dev.kernelsmith.processor.javac;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.GridSize;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Pad;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupCount;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Finding;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Layout;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Type;
import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Name;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Reads and checks a kernel's modifiers, annotations and parameters. */
final class SignatureReader {
    /** No device takes more, and the limit keeps products of sizes within an int. */
    private static final int MOST_INVOCATIONS = 1 << 16;

    private static final int MOST_SHARED_ELEMENTS = 1 << 24;
    private static final List<Class<? extends Annotation>> IDS =
            List.of(GlobalId.class, LocalId.class, WorkgroupId.class, GridSize.class, WorkgroupCount.class);

    private final ExecutableElement method;
    private final Model model;
    private final Location at;
    private final List<Finding> findings = new ArrayList<>();

    SignatureReader(ExecutableElement method, Model model) {
        this.method = method;
        this.model = model;
        at = model.locate(method);
    }

    /** {@return whether the caller of a launcher supplies this parameter} */
    static boolean isArgument(VariableElement parameter) {
        return ids(parameter).isEmpty() && Annotations.find(parameter, Shared.class) == null;
    }

    /** {@return an error for each parameter annotation outside a kernel, where it would do nothing} */
    static List<Finding> strayAnnotations(RoundEnvironment round, Model model) {
        List<Finding> findings = new ArrayList<>();
        for (Class<? extends Annotation> annotation :
                Stream.concat(IDS.stream(), Stream.of(Shared.class, Pad.class)).toList()) {
            for (Element parameter : round.getElementsAnnotatedWith(annotation)) {
                if (Annotations.find(Objects.requireNonNull(parameter.getEnclosingElement()), Kernel.class) != null)
                    continue;
                findings.add(new Finding(
                        Problem.STRAY_ANNOTATION.message(annotation.getSimpleName()), model.locate(parameter)));
            }
        }
        return findings;
    }

    Signature read() {
        AnnotationMirror kernel = Objects.requireNonNull(Annotations.find(method, Kernel.class));
        attempt(this::checkMethod);
        List<Signature.Parameter> parameters = new ArrayList<>();
        for (VariableElement parameter : method.getParameters())
            attempt(() -> parameters.addAll(parameters(parameter)));
        List<Integer> size = Annotations.values(kernel, "workgroupSize", Integer.class, at);
        attempt(() -> checkSize(size));
        List<Reduction> reductions = new ArrayList<>();
        attempt(() ->
                Optional.ofNullable(new ReductionReader(method, model).read()).ifPresent(reductions::add));
        if (!findings.isEmpty()) throw new CompileError(findings);
        WorkgroupSize shape = size.isEmpty()
                ? null
                : new WorkgroupSize(size.get(0), size.size() > 1 ? size.get(1) : 1, size.size() > 2 ? size.get(2) : 1);
        boolean boundsChecks =
                !Annotations.values(kernel, "boundsChecks", Boolean.class, at).contains(false);
        boolean exactFloats =
                Annotations.values(kernel, "exactFloats", Boolean.class, at).contains(true);
        Reduction reduction = reductions.isEmpty() ? null : reductions.get(0);
        if (reduction != null) parameters.add(result(reduction.result()));
        return new Signature(
                at, method.getSimpleName().toString(), parameters, shape, boundsChecks, exactFloats, reduction);
    }

    private Signature.Parameter result(Array array) {
        String type = model.javaType(method.getReturnType()) + "[]";
        return new Signature.BufferParameter(array.name(), type, array, array.lengths(1), null);
    }

    int recursionDepth() {
        AnnotationMirror kernel = Objects.requireNonNull(Annotations.find(method, Kernel.class));
        int depth = Annotations.values(kernel, "recursionDepth", Integer.class, at).stream()
                .findFirst()
                .orElse(0);
        if (depth < 0) throw Problem.CONSTRUCT.at(at, "a negative recursionDepth", "Leave it out to refuse recursion");
        return depth;
    }

    private void attempt(Runnable step) {
        try {
            step.run();
        } catch (CompileError error) {
            findings.addAll(error.findings());
        }
    }

    private void checkMethod() {
        Name name = method.getSimpleName();
        if (!method.getModifiers().contains(Modifier.STATIC))
            throw Problem.KERNEL_METHOD.at(at, "must be static", name);

        if (!method.getTypeParameters().isEmpty()) throw Problem.KERNEL_METHOD.at(at, "cannot be generic", name);
        for (Modifier modifier : List.of(Modifier.PRIVATE, Modifier.SYNCHRONIZED, Modifier.NATIVE)) {
            if (method.getModifiers().contains(modifier))
                throw Problem.KERNEL_METHOD.at(at, "cannot be " + modifier, name);
        }
        for (TypeElement level : Model.enclosing(method)) {
            if (level.getModifiers().contains(Modifier.PRIVATE))
                throw Problem.KERNEL_CLASS.at(at, level.getSimpleName());
        }
        if (model.source(method) == null) throw Problem.INVALID_JAVA.at(at, "the method has no body");
    }

    private void checkSize(List<Integer> size) {
        if (size.size() > Axis.values().length) throw Problem.WORKGROUP_SIZE.at(at, "it has more than three axes");
        if (size.stream().anyMatch(extent -> extent < 1))
            throw Problem.WORKGROUP_SIZE.at(at, "each size must be at least 1");
        if (product(size) > MOST_INVOCATIONS) {
            throw Problem.WORKGROUP_SIZE.at(
                    at, "no device has room for " + size + ". All take 256 invocations, and most 1024");
        }
    }

    private List<Signature.Parameter> parameters(VariableElement parameter) {
        Location here = model.locate(parameter);
        String name = parameter.getSimpleName().toString();
        JavaType type = model.javaType(parameter.asType());
        AnnotationMirror shared = Annotations.find(parameter, Shared.class);
        AnnotationMirror pad = Annotations.find(parameter, Pad.class);
        if (pad != null
                && (shared != null || type.dimensions() == 0 || !(type.innermost() instanceof JavaType.Primitive))) {
            throw Problem.PAD.at(here, "it belongs on an array of primitives that the caller supplies");
        }
        if (!ids(parameter).isEmpty()) return List.of(id(parameter, type, here));
        ParameterTypes.check(parameter, model);
        if (shared != null)
            return List.of(shared(name, type, Annotations.values(shared, "value", Integer.class, here), here));
        Double padding = pad == null
                ? null
                : Annotations.values(pad, "value", Double.class, here).stream()
                        .findFirst()
                        .orElseThrow(() -> Problem.PAD.at(here, "it needs a value, as in @Pad(0)"));
        return supplied(name, type, padding);
    }

    /** A record of arrays becomes one parameter for each component, such as {@code a.value}, so no later stage knows of it. */
    private static List<Signature.Parameter> supplied(String name, JavaType type, @Nullable Double pad) {
        if (type instanceof JavaType.RecordType record && record.isRecordOfArrays()) {
            List<Signature.Parameter> components = new ArrayList<>();
            for (int i = 0; i < record.names().size(); i++)
                components.addAll(supplied(
                        name + "." + record.names().get(i), record.types().get(i), null));
            return components;
        }
        if (type.isData())
            return List.of(new Signature.ScalarParameter(name, type.toString(), Operations.words(name, name, type)));
        Array array = Array.buffer(name, Layout.storage(type.innermost()));
        return List.of(
                new Signature.BufferParameter(name, type.toString(), array, array.lengths(type.dimensions()), pad));
    }

    private static List<Class<? extends Annotation>> ids(VariableElement parameter) {
        return IDS.stream()
                .filter(id -> Annotations.find(parameter, id) != null)
                .toList();
    }

    private static Signature.Parameter id(VariableElement parameter, JavaType type, Location here) {
        List<Class<? extends Annotation>> ids = ids(parameter);
        Class<?> annotation = ids.get(0);
        if (ids.size() > 1 || Annotations.find(parameter, Shared.class) != null) {
            throw Problem.ID_PARAMETER.at(
                    here, "This parameter has another annotation beside @" + annotation.getSimpleName());
        }
        if (!type.equals(new JavaType.Primitive(Type.INT))) {
            throw Problem.ID_PARAMETER.at(
                    here, "@" + annotation.getSimpleName() + " is on a parameter of type " + type);
        }
        AnnotationMirror mirror = Objects.requireNonNull(Annotations.find(parameter, annotation));
        Axis axis = Annotations.values(mirror, "value", VariableElement.class, here).stream()
                .map(constant -> Axis.valueOf(constant.getSimpleName().toString()))
                .findFirst()
                .orElse(Axis.X);
        IdKind kind = IdKind.values()[IDS.indexOf(annotation)];
        return new Signature.IdParameter(parameter.getSimpleName().toString(), new Input.Id(kind, axis));
    }

    private static Signature.Parameter shared(String name, JavaType type, List<Integer> shape, Location here) {
        if (type.dimensions() == 0) throw Problem.SHARED_SHAPE.at(here, type + " is not an array");
        if (type.dimensions() != shape.size()) {
            throw Problem.SHARED_SHAPE.at(here, type + " needs " + type.dimensions() + " lengths, not " + shape.size());
        }
        if (shape.stream().anyMatch(length -> length < 1))
            throw Problem.SHARED_SHAPE.at(here, "each length must be at least 1");
        double length =
                product(shape) * Layout.of(type.innermost(), Array.Space.SHARED).stride();
        if (length > MOST_SHARED_ELEMENTS) throw Problem.SHARED_SHAPE.at(here, "no device has room for " + shape);
        return new Signature.SharedParameter(
                name, type.toString(), Array.shared(name, Layout.storage(type.innermost()), (int) length), shape);
    }

    private static double product(List<Integer> factors) {
        return factors.stream().mapToDouble(factor -> factor).reduce(1, (a, b) -> a * b);
    }
}
