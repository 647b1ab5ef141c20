package dev.kernelsmith.processor.javac;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.format.Parts;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Layout;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads and checks what a kernel returns, and how its annotation says to combine that. */
final class ReductionReader {
    private static final Set<Type> NUMBERS = EnumSet.of(Type.INT, Type.LONG, Type.FLOAT, Type.DOUBLE);

    private final ExecutableElement kernel;
    private final Model model;
    private final Location at;
    private final Reduce reduce;
    private final String method;

    ReductionReader(ExecutableElement kernel, Model model) {
        this.kernel = kernel;
        this.model = model;
        at = model.locate(kernel);
        AnnotationMirror annotation = Objects.requireNonNull(Annotations.find(kernel, Kernel.class));
        reduce = Annotations.values(annotation, "reduce", VariableElement.class, at).stream()
                .map(constant -> Reduce.valueOf(constant.getSimpleName().toString()))
                .findFirst()
                .orElse(Reduce.NONE);
        method = String.join("", Annotations.values(annotation, "reduceBy", String.class, at));
    }

    static boolean returnsValue(ExecutableElement kernel) {
        return kernel.getReturnType().getKind() != TypeKind.VOID;
    }

    /** {@return null for a kernel that returns nothing} */
    @Nullable
    Reduction read() {
        if (reduce != Reduce.NONE && !method.isEmpty())
            throw Problem.REDUCTION.at(at, "This kernel has both reduce and reduceBy", "Keep one of them");
        boolean combines = reduce != Reduce.NONE || !method.isEmpty();
        if (!returnsValue(kernel)) {
            if (!combines) return null;
            throw Problem.REDUCTION.at(
                    at,
                    "This kernel is void, so " + (method.isEmpty() ? "reduce" : "reduceBy") + " has nothing to combine",
                    "Return each invocation's value, or remove that from the annotation");
        }
        if (!combines) {
            throw Problem.REDUCTION.at(
                    at,
                    "This kernel returns a value, but does not say how to combine those of its invocations",
                    "Add `reduce = Reduce.SUM`, MIN or MAX, or name a method in `reduceBy`. For a result from each invocation,"
                            + " make the kernel void and store to an array parameter");
        }
        JavaType type = model.javaType(kernel.getReturnType());
        checkType(type);
        if (!method.isEmpty()) combiner();
        return new Reduction(
                method.isEmpty() ? GroupOp.valueOf(reduce.name()) : null,
                method,
                type.leaves().stream()
                        .map(leaf -> Array.scratch(
                                "returned" + leaf.path(), leaf.type().computational()))
                        .toList(),
                Array.buffer(Parts.RESULT, Layout.storage(type)),
                Layout.of(type, Array.Space.BUFFER).stride(),
                Array.scratch("parts", Type.INT));
    }

    /** {@return the method that {@code reduceBy} names} */
    ExecutableElement combiner() {
        JavaType type = model.javaType(kernel.getReturnType());
        List<ExecutableElement> named =
                ElementFilter.methodsIn(Model.enclosing(kernel).get(0).getEnclosedElements()).stream()
                        .filter(other -> other.getSimpleName().contentEquals(method))
                        .toList();
        for (ExecutableElement candidate : named) {
            JavaMethod described = model.describe(candidate);
            if (described.isStatic()
                    && described.result().equals(type)
                    && described.parameters().equals(List.of(type, type))) {
                if (model.source(candidate) == null)
                    throw Problem.COMBINER.at(at, method, "that method has no body", type);
                return candidate;
            }
        }
        String problem = named.isEmpty()
                ? "this class declares no such method"
                : "no method of that name is static, takes two values of the kernel's type and returns one";
        throw Problem.COMBINER.at(at, method, problem, type);
    }

    private void checkType(JavaType type) {
        if (type.innermost().isMissing()) throw ValueKinds.unavailable(type, at);
        if (!type.isData()
                || type.holdsClass()
                || !model.sourceName(kernel.getReturnType()).equals(type.toString())) {
            throw Problem.REDUCTION.at(
                    at,
                    "A kernel cannot return a " + type,
                    "Return a primitive, an enum or a record of these, of classes that are not private");
        }
        if (method.isEmpty() && !(type instanceof JavaType.Primitive primitive && NUMBERS.contains(primitive.type()))) {
            throw Problem.REDUCTION.at(
                    at,
                    "Reduce." + reduce + " combines int, long, float or double, and this kernel returns a " + type,
                    "Return one of those, or name a method in `reduceBy`");
        }
    }
}
