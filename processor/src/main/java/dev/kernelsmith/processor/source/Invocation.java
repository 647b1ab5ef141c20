package dev.kernelsmith.processor.source;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Emitter;
import dev.kernelsmith.processor.front.JavaType;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Value;
import dev.kernelsmith.processor.front.Values;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates a method's body in place of a call. */
final class Invocation {
    private final Frame frame;
    private final Emitter emitter;

    Invocation(Frame frame) {
        this.frame = frame;
        emitter = frame.emitter();
    }

    /** {@return the result, after code that ends where the method returns} */
    Value inline(List<Value> arguments, Location call) {
        Emitter.Captured<Value> body = emitter.capture(() -> run(arguments, call));
        boolean declaresResult = frame.jumps().result() != null;
        emitter.addAll(body.code().subList(0, declaresResult ? 1 : 0));
        List<Stmt> rest =
                body.code().subList(declaresResult ? 1 : 0, body.code().size());
        emitter.addAll(Code.block(call, frame.jumps().exit(), List.copyOf(rest)));
        return body.result();
    }

    /** {@return the result, after code that breaks to the frame's exit, and first declares any result variable} */
    Value run(List<Value> arguments, Location call) {
        return frame.translation().inside(frame.method(), call, () -> {
            JavaType type = frame.method().result();
            List<Statement> statements = frame.source().body().getStatements();
            Expression only = onlyResult(statements);
            Value result = only != null || type.equals(JavaType.VOID) ? Value.None.VOID : declareResult(type, call);
            for (int i = 0; i < arguments.size(); i++) {
                frame.locals().declare(frame.source().parameterNames().get(i), arguments.get(i), false, call);
            }
            statements.subList(0, statements.size() - (only == null ? 0 : 1)).forEach(frame::execute);
            return only == null
                    ? result
                    : frame.operations().conversions().assign(frame.evaluate(only), type, frame.at(only));
        });
    }

    /** {@return the value of the last statement, if that is the method's only {@code return}} */
    private @Nullable Expression onlyResult(List<Statement> statements) {
        if (statements.isEmpty() || !(statements.get(statements.size() - 1) instanceof ReturnStmt last)) return null;
        return frame.source().returns() == 1 ? last.getExpression().orElse(null) : null;
    }

    private Scalar declareResult(JavaType type, Location call) {
        if (!(type.innermost() instanceof JavaType.Primitive)) throw Values.unavailable(type, call);
        if (!(type instanceof JavaType.Primitive primitive)) {
            throw Problem.ARRAY_REFERENCE.at(
                    call,
                    "call a helper that returns an array from several places",
                    "Give it one `return`, at its end");
        }
        Variable variable = emitter.declare(call, frame.method().name(), Constant.zero(primitive.type()));
        Scalar result = new Scalar(primitive.type(), variable);
        frame.jumps().returnInto(result);
        return result;
    }
}
