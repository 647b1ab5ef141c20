package dev.kernelsmith.processor.source;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.MethodReferenceExpr;
import com.github.javaparser.ast.expr.TypeExpr;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.JavaMethod;
import dev.kernelsmith.processor.front.JavaType;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Value;
import java.util.List;
import java.util.OptionalInt;

/** Turns lambdas and method references into closures, whose code is translated at each call. */
final class Lambdas {
    private final Frame frame;

    Lambdas(Frame frame) {
        this.frame = frame;
    }

    Value lambda(LambdaExpr lambda) {
        Locals captured = frame.locals().copyFor(frame.source());
        JavaType untargeted =
                new JavaType.Lambda(OptionalInt.of(lambda.getParameters().size()));
        return new Value.Closure(untargeted, (type, arguments, call) -> {
            JavaMethod method =
                    new JavaMethod(frame.method().owner(), "lambda", type.parameters(), type.result(), true, false);
            MethodSource source = frame.source().lambda(lambda, !type.result().equals(JavaType.Named.VOID));
            Frame inner = new Frame(frame.translation(), method, source, frame.self(), captured.copyFor(source), call);
            return new Invocation(inner, captured).inline(arguments, call);
        });
    }

    Value reference(MethodReferenceExpr reference, Location at) {
        Names.Meaning target = target(reference.getScope(), at);
        String name = reference.getIdentifier();
        return new Value.Closure(new JavaType.Lambda(OptionalInt.empty()), (type, arguments, call) -> {
            Value result = call(target, name, arguments, new Dispatch(frame, at));
            if (type.result().equals(JavaType.Named.VOID)) return Value.None.VOID;
            return frame.operations().conversions().assign(result, type.result(), at);
        });
    }

    /** The parser takes any name in front of {@code ::} for a type. */
    private Names.Meaning target(Expression scope, Location at) {
        Names names = new Names(frame);
        Names.Meaning meaning = scope instanceof TypeExpr written
                ? names.resolve(written.getType().asString(), at)
                : names.resolve(scope);
        if (meaning instanceof Names.ClassName) return meaning;
        return new Names.Evaluated(frame.emitter().snapshot(at, "receiver", names.value(meaning, at)));
    }

    private Value call(Names.Meaning target, String name, List<Value> arguments, Dispatch dispatch) {
        if (target instanceof Names.Evaluated receiver) return dispatch.on(receiver.value(), name, arguments);
        String owner = ((Names.ClassName) target).name();
        if (name.equals("new")) return dispatch.construct(owner, arguments);
        List<JavaMethod> statics = frame.source().scope().methods(owner, name).stream()
                .filter(JavaMethod::isStatic)
                .toList();
        boolean takesReceiver = !arguments.isEmpty()
                && !(arguments.get(0) instanceof Scalar)
                && statics.stream().noneMatch(new Overloads(arguments)::takes);
        return takesReceiver
                ? dispatch.on(arguments.get(0), name, arguments.subList(1, arguments.size()))
                : dispatch.call(statics, name, null, arguments);
    }
}
