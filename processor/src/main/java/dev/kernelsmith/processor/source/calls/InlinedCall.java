package dev.kernelsmith.processor.source.calls;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayVariable;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.parse.MethodSource;
import java.util.List;
import java.util.Objects;

/** Translates a method's body in place of a call. */
public final class InlinedCall {
    private final Frame frame;
    private final Emitter emitter;
    private final Object identity;

    /** A helper that is running may be called again with another lambda, and that is no recursion. */
    public InlinedCall(Frame frame, List<Value> arguments) {
        this(frame, (Object) List.of(
                frame.method(),
                arguments.stream().filter(Value.Closure.class::isInstance).toList()));
    }

    /** @param identity equal for two calls only if one inside the other is a recursion */
    public InlinedCall(Frame frame, Object identity) {
        this.frame = frame;
        this.identity = identity;
        emitter = frame.emitter();
    }

    /** {@return the result, after code that ends where the method returns} */
    public Value inline(List<Value> arguments, Location call) {
        declareResult(call);
        Emitter.Captured<Value> body = emitter.capture(() -> body(arguments, call));
        emitter.addAll(Code.block(call, frame.jumps().exit(), body.code()));
        return body.result();
    }

    /** {@return the result, after code that breaks to the frame's exit} */
    public Value run(List<Value> arguments, Location call) {
        declareResult(call);
        return body(arguments, call);
    }

    /** {@return what the constructor of an exception gets from the one that it calls} */
    Value exception(List<Value> arguments, Location call) {
        String owner = frame.method().owner();
        return frame.translation()
                .inside(identity, frame.method().shortName(), frame.method().result(), call, () -> {
                    declareParameters(arguments, call);
                    Throws exceptions = new Throws(frame);
                    List<Statement> statements = frame.source().statements();
                    for (int i = 0; i < statements.size(); i++) {
                        if (!(statements.get(i) instanceof ExplicitConstructorInvocationStmt other)) continue;
                        frame.execute(statements.subList(0, i));
                        return exceptions.create(
                                other.isThis() ? owner : frame.scope().superclass(owner),
                                other.getArguments(),
                                frame.at(other));
                    }
                    return exceptions.create(frame.scope().superclass(owner), List.of(), call);
                });
    }

    private void declareParameters(List<Value> arguments, Location call) {
        List<JavaType> types = frame.method().parameters();
        for (int i = 0; i < arguments.size(); i++) {
            frame.operations().doubles().declared(types.get(i));
            frame.locals()
                    .declare(
                            frame.source().parameterNames().get(i),
                            passed(arguments.get(i), types.get(i)),
                            false,
                            call);
        }
    }

    private void declareResult(Location call) {
        JavaMethod method = frame.method();
        JavaType type = method.result();
        if (method.isConstructor()) {
            if (frame.source().setsFields() || ((JavaType.RecordType) type).isClass())
                new Construction(frame).begin(call);
        } else if (frame.source().result() == null && !type.equals(JavaType.Named.VOID)) {
            if (type instanceof JavaType.ArrayOf)
                frame.jumps().returnInto(frame.operations().references().declare(method, method.name(), null, call));
            else frame.jumps().returnInto(emitter.variables(call, method.name(), ValueKinds.zero(type, call)));
        }
    }

    private Value body(List<Value> arguments, Location call) {
        JavaMethod method = frame.method();
        MethodSource source = frame.source();
        return frame.translation().inside(identity, method.shortName(), method.result(), call, () -> {
            frame.operations().doubles().declared(method.result());
            declareParameters(arguments, call);
            if (method.isConstructor()) new Construction(frame).enter(call);
            frame.execute(source.statements());
            if (method.isConstructor()) return constructed((JavaType.RecordType) method.result());
            ArrayVariable array = frame.jumps().arrayResult();
            if (array != null) return array.last(call);
            Expression only = source.result();
            if (only == null) return Objects.requireNonNullElse(frame.jumps().result(), Value.None.VOID);
            Value result = frame.evaluate(only);
            return result instanceof Value.Thrown
                    ? result
                    : frame.operations().conversions().assign(result, method.result(), frame.at(only));
        });
    }

    /** Compiled code passes a value under its own class, also for a type variable. */
    private static Value passed(Value argument, JavaType type) {
        return type.isVariable() ? argument : argument.as(type);
    }

    /** A compact constructor sets no field: the record gets what its parameters hold at the end. */
    private Value constructed(JavaType.RecordType type) {
        Value self = frame.self();
        if (self != null) return self;
        return new Value.Struct(
                type,
                frame.source().parameterNames().stream()
                        .map(name -> Objects.requireNonNull(frame.locals().get(name)))
                        .toList());
    }
}
