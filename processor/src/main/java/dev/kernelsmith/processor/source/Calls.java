package dev.kernelsmith.processor.source;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Intrinsics;
import dev.kernelsmith.processor.front.JavaMethod;
import dev.kernelsmith.processor.front.JavaType;
import dev.kernelsmith.processor.front.Value;
import dev.kernelsmith.processor.front.Values;
import java.util.ArrayList;
import java.util.List;

/** Translates one method call. */
final class Calls {
    private final Frame frame;
    private final Scope scope;
    private final MethodCallExpr call;
    private final String name;
    private final Location at;
    private boolean isAtomic;

    Calls(Frame frame, MethodCallExpr call, Location at) {
        this.frame = frame;
        this.call = call;
        this.at = at;
        scope = frame.source().scope();
        name = call.getNameAsString();
    }

    /** Makes the call as a statement. {@return whether it is an atomic update} */
    boolean perform() {
        evaluate();
        return isAtomic;
    }

    Value evaluate() {
        Expression qualifier = call.getScope().orElse(null);
        if (qualifier == null) return invoke(scope.methods(name));
        Names names = new Names(frame);
        Names.Meaning receiver = names.resolve(qualifier);
        if (receiver instanceof Names.ClassName owner) return invoke(scope.methods(owner.name(), name));
        if (receiver instanceof Names.Field stream && stream.field().owner().equals("java.lang.System")) {
            if (!stream.field().name().equals("out")) throw Problem.PRINT.at(at, "only System.out is available");
            frame.operations().messages().print(name, frame.evaluateInOrder(call.getArguments(), at), at);
            return Value.None.VOID;
        }
        Value value = names.value(receiver, frame.at(qualifier));
        if (value instanceof Value.Text) throw Problem.STRING.at(at);
        throw Problem.UNKNOWN_CALL.at(at, value.javaType() + "." + name);
    }

    private Value invoke(List<JavaMethod> candidates) {
        if (candidates.isEmpty()) throw Problem.INVALID_JAVA.at(at, "cannot find the method `" + name + "`");
        List<Value> given = frame.evaluateInOrder(call.getArguments(), at);
        Overloads overloads = new Overloads(given, at);
        Overloads.Choice choice = overloads.choose(candidates);
        if (choice == null) throw inapplicable(candidates, overloads, given);
        JavaMethod method = choice.method();
        if (!method.isStatic()) throw Problem.INSTANCE_STATE.at(at, "the method " + name);
        List<Value> arguments = convert(given, choice);
        isAtomic = Intrinsics.isAtomic(method);

        Value known = frame.operations().intrinsics().call(method, arguments, at);
        if (known != null) return known;
        if (SourceLibrary.holds(method))
            return frame.translation().library().call(frame.emitter(), method, arguments, at);
        MethodSource source = scope.source(method);
        if (source == null)
            throw isPlatform(method) ? Problem.UNKNOWN_CALL.at(at, method) : Problem.NO_SOURCE.at(at, method);
        if (arguments.stream().anyMatch(Value.Text.class::isInstance)) throw Problem.STRING.at(at);
        return new Invocation(new Frame(frame.translation(), method, source, at)).inline(arguments, at);
    }

    private List<Value> convert(List<Value> given, Overloads.Choice choice) {
        List<JavaType> parameters = choice.method().parameters();
        int fixed = parameters.size() - (choice.packsArguments() ? 1 : 0);
        List<Value> arguments = new ArrayList<>();
        for (int i = 0; i < fixed; i++) {
            arguments.add(frame.operations().conversions().assign(given.get(i), parameters.get(i), at));
        }
        if (choice.packsArguments()) {
            List<Value> rest = given.subList(fixed, given.size());
            JavaType type = parameters.get(fixed);
            if (((JavaType.ArrayOf) type).component() instanceof JavaType.ArrayOf) {
                throw Problem.ARRAY_REFERENCE.at(
                        at, "make one array a row of another", "Give each a parameter of its own");
            }
            arguments.add(new NewArrays(frame, "arguments").of(rest, type, List.of(rest.size()), at));
        }
        return arguments;
    }

    private CompileError inapplicable(List<JavaMethod> candidates, Overloads overloads, List<Value> given) {
        for (JavaMethod method : candidates) {
            if (!overloads.mayBox(method) && !method.isVarargs()) continue;
            if (isPlatform(method)) return Problem.UNKNOWN_CALL.at(at, method.shortName());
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
