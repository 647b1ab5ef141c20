package dev.kernelsmith.processor.source;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.Statement;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.Emitter;
import dev.kernelsmith.processor.front.JavaMethod;
import dev.kernelsmith.processor.front.JavaType;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Value;
import dev.kernelsmith.processor.front.Values;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One inlined call of a method: its variables, its jump targets, and the way into each kind of syntax. */
final class Frame {
    private final Translation translation;
    private final JavaMethod method;
    private final MethodSource source;
    private final @Nullable Location caller;
    private final Locals locals;
    private final Jumps jumps;
    private @Nullable Value self;

    Frame(
            Translation translation,
            JavaMethod method,
            MethodSource source,
            @Nullable Value self,
            @Nullable Location caller) {
        this(
                translation,
                method,
                source,
                self == null || caller == null
                        ? self
                        : translation.operations().emitter().snapshot(caller, "this", self),
                new Locals(translation.operations().emitter(), source),
                caller);
    }

    Frame(
            Translation translation,
            JavaMethod method,
            MethodSource source,
            @Nullable Value self,
            Locals locals,
            @Nullable Location caller) {
        this.self = self;
        this.translation = translation;
        this.method = method;
        this.source = source;
        this.caller = caller;
        this.locals = locals;
        jumps = new Jumps(method.name());
    }

    Translation translation() {
        return translation;
    }

    JavaMethod method() {
        return method;
    }

    MethodSource source() {
        return source;
    }

    Scope scope() {
        return locals.scope();
    }

    /** {@return a scope that knows the class of a value} */
    Scope scopeFor(JavaType type) {
        return translation.parsedClasses().scopeFor(type.toString(), scope());
    }

    /** {@return whether this is a method in the body of an enum constant, or a lambda in one} */
    boolean isInConstant() {
        ParsedClass owner = translation.parsedClasses().named(method.owner());
        return owner != null && owner.type() instanceof JavaType.EnumType;
    }

    /** {@return {@code this}, in a method of a record or enum} */
    @Nullable
    Value self() {
        return self;
    }

    /** Gives a constructor the variables of the record that it makes. */
    void construct(Value variables) {
        self = variables;
    }

    Types types() {
        return new Types(this);
    }

    Patterns patterns() {
        return new Patterns(this);
    }

    Locals locals() {
        return locals;
    }

    Jumps jumps() {
        return jumps;
    }

    Operations operations() {
        return translation.operations();
    }

    Emitter emitter() {
        return operations().emitter();
    }

    Location at(Node node) {
        Location pinned = translation.pinned();
        return pinned != null ? pinned : source.locate(node, caller);
    }

    Value evaluate(Expression expression) {
        Location at = at(expression);
        translation.spend(at);
        Value value = new Expressions(this).evaluate(expression, at);
        if (value instanceof Scalar scalar
                && scalar.type() == Type.DOUBLE
                && (scalar.isConstant() || expression.isMethodCallExpr()))
            operations().doubles().arises(at);
        return value.map(part -> emitter().bounded(at, part));
    }

    Scalar scalar(Expression expression) {
        return Values.scalar(evaluate(expression), at(expression));
    }

    Expr condition(Expression expression) {
        return Values.condition(evaluate(expression), at(expression));
    }

    List<Value> evaluateInOrder(List<Expression> expressions, Location at) {
        return emitter()
                .inOrder(
                        at,
                        expressions.stream()
                                .<Supplier<Value>>map(each -> () -> evaluate(each))
                                .toList());
    }

    void execute(Statement statement) {
        translation.recover(() -> {
            Location at = at(statement);
            translation.spend(at);
            new Statements(this).execute(statement, List.of(), at);
        });
    }

    /** Stops at a jump that a test of a class has left without its condition. */
    void execute(List<Statement> statements) {
        for (Statement statement : statements) {
            execute(statement);
            if (source.testsClasses() && !emitter().completes()) return;
        }
    }

    /** {@return the code of a statement, which is not added} */
    List<Stmt> collect(Statement statement) {
        return emitter().collect(() -> execute(statement));
    }
}
