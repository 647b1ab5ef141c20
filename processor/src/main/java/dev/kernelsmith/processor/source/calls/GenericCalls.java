package dev.kernelsmith.processor.source.calls;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.source.Frame;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses among methods where type variables are involved. */
final class GenericCalls {
    private final Frame frame;
    private final List<JavaMethod> candidates;
    private final Overloads overloads;
    private final List<Value> given;
    private final Location at;

    GenericCalls(Frame frame, List<JavaMethod> candidates, Overloads overloads, List<Value> given, Location at) {
        this.frame = frame;
        this.candidates = candidates;
        this.overloads = overloads;
        this.given = given;
        this.at = at;
    }

    /** {@return the choice of the one method that the arguments may fit, if that is a generic helper} */
    Overloads.@Nullable Choice choose(Callees callees, boolean hasTypeArguments) {
        List<JavaMethod> possible = candidates.stream()
                .filter(method -> method.parameters().size() == given.size())
                .toList();
        JavaMethod method = possible.stream()
                .filter(each -> !Callees.isPlatform(each) && callees.isGeneric(each))
                .findFirst()
                .orElse(null);
        if (method == null) return null;
        JavaMethod instance = possible.size() > 1 || hasTypeArguments
                ? null
                : frame.scope()
                        .instantiate(method, given.stream().map(Value::javaType).toList());
        Overloads.Choice choice = instance == null ? null : overloads.choose(List.of(instance), at);
        if (choice != null) return choice;
        throw Problem.CONSTRUCT.at(
                at,
                "this call of the generic method " + method.shortName(),
                "It must be static and not overloaded, and each type variable must be inferred from an argument that is a record, an enum or an array of them, or from the bound of another");
    }

    /** In a generic method, javac chooses by the bounds of the type variables, and this by their classes. */
    void requireSameAsErased(@Nullable Value receiver) {
        Collection<String> classes = frame.source().setting().typeArguments().values();
        if (classes.isEmpty()) return;
        boolean involvesVariable = Stream.concat(Stream.ofNullable(receiver), given.stream())
                .anyMatch(value -> classes.contains(value.javaType().innermost().toString()));
        long applicable = candidates.stream()
                .filter(overloads::mayBox)
                .map(JavaMethod::parameters)
                .filter(types -> types.stream().noneMatch(JavaType::isVariable))
                .distinct()
                .count();
        if (involvesVariable && applicable > 1) {
            throw Problem.CONSTRUCT.at(
                    at, "a choice among overloads that may depend on a type variable", "Give them different names");
        }
    }
}
