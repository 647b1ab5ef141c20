package dev.kernelsmith.processor.source;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.stmt.Statement;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.source.expressions.Expressions;
import dev.kernelsmith.processor.source.names.Locals;
import dev.kernelsmith.processor.source.names.ParsedClass;
import dev.kernelsmith.processor.source.names.WrittenTypes;
import dev.kernelsmith.processor.source.parse.MethodSource;
import dev.kernelsmith.processor.source.parse.Scope;
import dev.kernelsmith.processor.source.statements.Jumps;
import dev.kernelsmith.processor.source.statements.Patterns;
import dev.kernelsmith.processor.source.statements.Statements;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One inlined call of a method: its variables, its jump targets, and the way into each kind of syntax. */
public final class Frame {
    private final Translation translation;
    private final JavaMethod method;
    private final MethodSource source;
    private final @Nullable Location caller;
    private final Locals locals;
    private final Jumps jumps;
    private @Nullable Value self;

    public Frame(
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
                new Locals(translation.operations(), source),
                caller);
    }

    public Frame(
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

    public Translation translation() {
        return translation;
    }

    public JavaMethod method() {
        return method;
    }

    public MethodSource source() {
        return source;
    }

    public Scope scope() {
        return locals.scope();
    }

    /** {@return a scope that knows the class of a value} */
    public Scope scopeFor(JavaType type) {
        return translation.parsedClasses().scopeFor(type.toString(), scope());
    }

    /** {@return whether this is a method in the body of an enum constant, or a lambda in one} */
    public boolean isInConstant() {
        ParsedClass owner = translation.parsedClasses().named(method.owner());
        return owner != null && owner.type() instanceof JavaType.EnumType;
    }

    /** {@return {@code this}, in a method of a record or enum} */
    @Nullable
    public Value self() {
        return self;
    }

    /** Gives a constructor the variables of the record that it makes. */
    public void construct(Value variables) {
        self = variables;
    }

    public WrittenTypes types() {
        return new WrittenTypes(this);
    }

    public Patterns patterns() {
        return new Patterns(this);
    }

    public Locals locals() {
        return locals;
    }

    public Jumps jumps() {
        return jumps;
    }

    public Operations operations() {
        return translation.operations();
    }

    public Emitter emitter() {
        return operations().emitter();
    }

    public Location at(Node node) {
        Location pinned = translation.pinned();
        return pinned != null ? pinned : source.locate(node, caller);
    }

    public Value evaluate(Expression expression) {
        Location at = at(expression);
        translation.spend(at);
        Value value = new Expressions(this).evaluate(expression, at);
        if (value instanceof Scalar scalar
                && scalar.type() == Type.DOUBLE
                && (scalar.isConstant() || expression.isMethodCallExpr()))
            operations().doubles().arises(at);
        return value.map(part -> emitter().bounded(at, part));
    }

    public Scalar scalar(Expression expression) {
        return ValueKinds.scalar(evaluate(expression), at(expression));
    }

    public Expr condition(Expression expression) {
        return ValueKinds.condition(evaluate(expression), at(expression));
    }

    public List<Value> evaluateInOrder(List<Expression> expressions, Location at) {
        return emitter()
                .inOrder(
                        at,
                        expressions.stream()
                                .<Supplier<Value>>map(each -> () -> evaluate(each))
                                .toList());
    }

    public void execute(Statement statement) {
        translation.recover(() -> {
            Location at = at(statement);
            translation.spend(at);
            new Statements(this).execute(statement, List.of(), at);
        });
    }

    /** Stops at a jump that a test of a class has left without its condition. */
    public void execute(List<Statement> statements) {
        for (Statement statement : statements) {
            execute(statement);
            if (source.testsClasses() && !emitter().completes()) return;
        }
    }

    /** {@return the code of a statement, which is not added} */
    public List<Stmt> collect(Statement statement) {
        return emitter().collect(() -> execute(statement));
    }
}
