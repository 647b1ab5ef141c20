package dev.kernelsmith.processor.source;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Emitter;
import dev.kernelsmith.processor.front.ImplicitMembers;
import dev.kernelsmith.processor.front.Intrinsics;
import dev.kernelsmith.processor.front.JavaMethod;
import dev.kernelsmith.processor.front.JavaType;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Value;
import dev.kernelsmith.processor.front.Values;
import dev.kernelsmith.processor.ir.Code;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Chooses the method that a call means. */
final class Dispatch {
    private final Frame frame;
    private final Scope scope;
    private final Operations operations;
    private final Callees callees;
    private final Location at;
    private boolean calledWrite;
    private boolean cooperated;

    Dispatch(Frame frame, Location at) {
        this.frame = frame;
        this.at = at;
        scope = frame.source().scope();
        operations = frame.operations();
        callees = new Callees(frame.translation(), scope);
    }

    boolean calledWrite() {
        return calledWrite;
    }

    /** Translates a call through this, with its arguments. Invocations that must attend the call attend those too. */
    Value withArguments(Supplier<Value> call) {
        Emitter.Captured<Value> whole = frame.emitter().capture(call);
        frame.emitter().addAttended(at, whole.code(), cooperated);
        return whole.result();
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
            return callee(() -> closure.body().call(type, assign(given, type.parameters()), at));
        }
        boolean hasMethods = receiver instanceof Value.Struct
                || receiver instanceof Value.EnumValue
                || receiver.javaType() instanceof JavaType.Functional;
        if (!hasMethods) throw Problem.UNKNOWN_CALL.at(at, receiver.javaType() + "." + name);
        List<JavaMethod> candidates = scope.methods(receiver.javaType().toString(), name);
        if (receiver instanceof Value.Struct record && isObjectEquals(candidates, name, given)) {
            return Scalar.of(scope.compiledCode().equal(callees, record, given.get(0), at));
        }
        return call(candidates, name, receiver, given);
    }

    /** No value of a kernel converts to {@code Object}, so the choice among overloads would not find this one. */
    private static boolean isObjectEquals(List<JavaMethod> candidates, String name, List<Value> given) {
        return name.equals("equals") && given.size() == 1 && candidates.stream().noneMatch(new Overloads(given)::takes);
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

    private Value invoke(JavaMethod method, @Nullable Value self, List<Value> arguments) {
        calledWrite = Intrinsics.isWrite(method);
        return callee(() -> callees.invoke(method, self, arguments, at));
    }

    private Value callee(Supplier<Value> translation) {
        Emitter.Captured<Value> body = frame.emitter().capture(translation);
        cooperated = Code.cooperates(body.code());
        frame.emitter().addAll(body.code());
        return body.result();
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
            if (Callees.isPlatform(method) || scope.isImplicit(method))
                return Problem.UNKNOWN_CALL.at(at, method.shortName());
            for (JavaType parameter : method.parameters()) {
                if (parameter.innermost() instanceof JavaType.Named) return Values.unavailable(parameter, at);
            }
        }
        List<JavaType> types = given.stream().map(Value::javaType).toList();
        return Problem.INVALID_JAVA.at(at, "none of " + candidates + " takes " + types);
    }
}
