package dev.kernelsmith.processor.source;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.ImplicitMembers;
import dev.kernelsmith.processor.front.Intrinsics;
import dev.kernelsmith.processor.front.JavaMethod;
import dev.kernelsmith.processor.front.JavaType;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.Value;
import dev.kernelsmith.processor.front.Values;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Chooses the method that a call means, and finds its code. */
final class Dispatch {
    private final Frame frame;
    private final Scope scope;
    private final Operations operations;
    private final Location at;
    private boolean calledWrite;

    Dispatch(Frame frame, Location at) {
        this.frame = frame;
        this.at = at;
        scope = frame.source().scope();
        operations = frame.operations();
    }

    boolean calledWrite() {
        return calledWrite;
    }

    Value unqualified(String name, List<Value> given) {
        List<JavaMethod> candidates = scope.methods(name);
        Value self = frame.self();
        if (self == null || candidates.stream().allMatch(JavaMethod::isStatic))
            return call(candidates, name, null, given);
        return on(self, name, given);
    }

    /** Calls a method of a value. Its class is known, so no call is virtual. */
    Value on(Value receiver, String name, List<Value> given) {
        if (receiver instanceof Value.Text) throw Problem.STRING.at(at);
        if (receiver instanceof Value.Closure closure
                && closure.javaType() instanceof JavaType.Functional type
                && type.method().equals(name)
                && type.parameters().size() == given.size()) {
            return closure.body().call(type, assign(given, type.parameters()), at);
        }
        if (!(receiver instanceof Value.Struct) && !(receiver instanceof Value.EnumValue)) {
            throw Problem.UNKNOWN_CALL.at(at, receiver.javaType() + "." + name);
        }
        return call(scope.methods(receiver.javaType().toString(), name), name, receiver, given);
    }

    Value construct(String owner, List<Value> given) {
        if (!(scope.javaType(owner, List.of()) instanceof JavaType.RecordType)) throw Problem.ALLOCATION.at(at);
        return call(scope.methods(owner, JavaMethod.CONSTRUCTOR), "new " + owner, null, given);
    }

    Value call(List<JavaMethod> candidates, String name, @Nullable Value receiver, List<Value> given) {
        if (candidates.isEmpty()) throw Problem.INVALID_JAVA.at(at, "cannot find the method `" + name + "`");
        Overloads overloads = new Overloads(given);
        Overloads.Choice choice = overloads.choose(candidates, at);
        if (choice != null)
            return invoke(choice.method(), choice.method().isStatic() ? null : receiver, convert(given, choice));
        // The methods of Enum that take another constant are generic.
        Value ofEnum = candidates.stream()
                .filter(overloads::mayBox)
                .findFirst()
                .map(method -> new ImplicitMembers(operations).ofEnum(method, receiver, given, at))
                .orElse(null);
        if (ofEnum == null) throw inapplicable(candidates, overloads, given);
        return ofEnum;
    }

    /** @param arguments already of the parameters' types */
    Value invoke(JavaMethod method, @Nullable Value self, List<Value> arguments) {
        if (!method.isStatic() && self == null) throw Problem.INSTANCE_STATE.at(at, "the method " + method.name());
        calledWrite = Intrinsics.isWrite(method);
        Value known = operations.intrinsics().call(method, arguments, at);
        if (known == null) known = new ImplicitMembers(operations).ofEnum(method, self, arguments, at);
        if (known == null && scope.isImplicit(method)) known = ImplicitMembers.ofRecord(method, self, arguments);
        if (known != null) return known;
        if (SourceLibrary.holds(method))
            return frame.translation().library().call(frame.emitter(), method, arguments, at);
        if (self instanceof Value.EnumValue constant
                && constant.javaType().hasBodies()
                && scope.isOverridable(method)) {
            throw Problem.CONSTRUCT.at(
                    at,
                    "a call of a method that an enum constant's body may override",
                    "Make the method final, with a `switch (this)` in it");
        }
        MethodSource source = scope.source(method);
        if (source == null) {
            throw isPlatform(method) || scope.isImplicit(method)
                    ? Problem.UNKNOWN_CALL.at(at, method)
                    : Problem.NO_SOURCE.at(at, method);
        }
        if (arguments.stream().anyMatch(Value.Text.class::isInstance)) throw Problem.STRING.at(at);
        return new Invocation(new Frame(frame.translation(), method, source, self, at), arguments)
                .inline(arguments, at);
    }

    private List<Value> convert(List<Value> given, Overloads.Choice choice) {
        List<JavaType> parameters = choice.method().parameters();
        int fixed = parameters.size() - (choice.packsArguments() ? 1 : 0);
        List<Value> arguments = assign(given.subList(0, fixed), parameters);
        if (choice.packsArguments()) {
            List<Value> rest = given.subList(fixed, given.size());
            JavaType type = parameters.get(fixed);
            if (type.dimensions() > 1) {
                throw Problem.ARRAY_REFERENCE.at(
                        at, "make one array a row of another", "Give each a parameter of its own");
            }
            arguments.add(new NewArrays(frame, "arguments").of(rest, type, List.of(rest.size()), at));
        }
        return arguments;
    }

    private List<Value> assign(List<Value> given, List<JavaType> parameters) {
        List<Value> arguments = new ArrayList<>();
        for (int i = 0; i < given.size(); i++)
            arguments.add(operations.conversions().assign(given.get(i), parameters.get(i), at));
        return arguments;
    }

    private CompileError inapplicable(List<JavaMethod> candidates, Overloads overloads, List<Value> given) {
        for (JavaMethod method : candidates) {
            if (!overloads.mayBox(method) && !method.isVarargs()) continue;
            if (isPlatform(method) || scope.isImplicit(method)) return Problem.UNKNOWN_CALL.at(at, method.shortName());
            for (JavaType parameter : method.parameters()) {
                if (parameter.innermost() instanceof JavaType.Named) return Values.unavailable(parameter, at);
            }
        }
        List<JavaType> types = given.stream().map(Value::javaType).toList();
        return Problem.INVALID_JAVA.at(at, "none of " + candidates + " takes " + types);
    }

    private static boolean isPlatform(JavaMethod method) {
        return method.owner().startsWith("java.") || method.owner().startsWith("javax.");
    }
}
