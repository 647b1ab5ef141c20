package dev.kernelsmith.processor.source.statements;

import com.github.javaparser.ast.expr.BinaryExpr;
import com.github.javaparser.ast.expr.ComponentPatternExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.RecordPatternExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.UnaryExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.calls.MethodChoice;
import dev.kernelsmith.processor.source.names.Locals;
import dev.kernelsmith.processor.source.parse.Syntax;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** Translates patterns, and the conditions that have them. A value's class is known, so the build decides each test. */
public final class Patterns {
    /**
     * A condition, with the variables that its patterns put in scope.
     *
     * @param isByClass whether a test of a class has decided it. The way that it does not take may be impossible to translate.
     */
    public record Test(
            Scalar value,
            boolean isByClass,
            Map<String, Supplier<Value>> whenTrue,
            Map<String, Supplier<Value>> whenFalse) {
        public Test {
            if (isByClass) value = value.decidedIf(true);
        }

        static Test of(Scalar value) {
            return new Test(value, false, Map.of(), Map.of());
        }

        Map<String, Supplier<Value>> bindings(boolean outcome) {
            return outcome ? whenTrue : whenFalse;
        }

        boolean allows(boolean outcome) {
            return !isByClass || value.expr().equals(Constant.of(outcome));
        }
    }

    private final Frame frame;
    private final Emitter emitter;

    public Patterns(Frame frame) {
        this.frame = frame;
        emitter = frame.emitter();
    }

    /** {@return whether the expression is an {@code instanceof}, or joins one with {@code !}, {@code &&} and {@code ||}} */
    public boolean testsClass(Expression expression) {
        if (!frame.source().testsClasses()) return false;
        Expression bare = Syntax.bare(expression);
        if (bare instanceof UnaryExpr not) return testsClass(not.getExpression());
        return bare instanceof BinaryExpr both
                ? Syntax.isConditional(both) && (testsClass(both.getRight()) || testsClass(both.getLeft()))
                : bare instanceof InstanceOfExpr;
    }

    public Test test(Expression condition) {
        if (!testsClass(condition)) return Test.of(frame.scalar(condition));
        Expression bare = Syntax.bare(condition);
        Location at = frame.at(bare);
        if (bare instanceof InstanceOfExpr test) {
            Value value = frame.evaluate(test.getExpression());
            return test.getPattern().isPresent()
                    ? match(value, test.getPattern().get())
                    : decided(isInstance(value, frame.types().of(test.getType()), at), Map.of());
        }
        if (bare instanceof BinaryExpr both)
            return join(Syntax.op(both.getOperator()), () -> test(both.getLeft()), () -> test(both.getRight()), at);
        Test inner = test(((UnaryExpr) bare).getExpression());
        return new Test(
                Scalar.of(Exprs.not(ValueKinds.condition(inner.value(), at))),
                inner.isByClass(),
                inner.bindings(false),
                inner.bindings(true));
    }

    /** {@return {@code left && right} for {@code AND}, and {@code left || right} for {@code OR}} */
    Test join(Op op, Supplier<Test> leftOperand, Supplier<Test> rightOperand, Location at) {
        boolean goesOn = op == Op.AND;
        Emitter.Captured<Test> first = emitter.capture(leftOperand);
        Test left = first.result();
        Emitter.Captured<Test> second = frame.locals().with(left.bindings(goesOn), () -> emitter.capture(rightOperand));
        Test right = second.result();
        Map<String, Supplier<Value>> bindings = new HashMap<>(left.bindings(goesOn));
        // An operand that is never evaluated still declares its variables.
        bindings.putAll(right.bindings(goesOn));
        boolean isSkipped = left.value().expr().equals(Constant.of(!goesOn));
        emitter.addConvergent(at, first.code(), !isSkipped && Code.cooperates(second.code()));
        Scalar value = isSkipped
                ? Scalar.of(left.value().expr())
                : frame.operations()
                        .choices()
                        .shortCircuitDeclaring(
                                op,
                                left.value(),
                                () -> {
                                    emitter.addAll(second.code());
                                    return right.value();
                                },
                                at);
        boolean isByClass = value.expr() instanceof Constant && (isSkipped || left.isByClass() || right.isByClass());
        return new Test(value, isByClass, goesOn ? bindings : Map.of(), goesOn ? Map.of() : bindings);
    }

    Test match(Value value, ComponentPatternExpr pattern) {
        Map<String, Supplier<Value>> bindings = new HashMap<>();
        return decided(match(value, pattern, bindings), bindings);
    }

    private static Test decided(boolean outcome, Map<String, Supplier<Value>> bindings) {
        return new Test(Scalar.of(Constant.of(outcome)), true, bindings, Map.of());
    }

    private boolean match(Value value, ComponentPatternExpr component, Map<String, Supplier<Value>> bindings) {
        if (!(component instanceof PatternExpr pattern)) return true;
        Location at = frame.at(pattern);
        JavaType type = Objects.requireNonNullElse(frame.types().resolve(pattern.getType()), value.javaType());
        if (!isInstance(value, type, at)) {
            standIn(pattern, type, bindings);
            return false;
        }
        if (pattern instanceof TypePatternExpr variable) {
            bind(variable, value.as(type), bindings);
            return true;
        }
        List<ComponentPatternExpr> parts = ((RecordPatternExpr) pattern).getPatternList();
        JavaType.RecordType record = recordType(type, parts, at);
        Value whole = emitter.snapshot(at, "record", value.exact());
        boolean matches = true;
        for (int i = 0; i < parts.size(); i++) {
            String accessor = record.names().get(i);
            MethodChoice dispatch = new MethodChoice(frame, at);
            if (matches)
                matches = match(
                        dispatch.withArguments(() -> dispatch.on(whole, accessor, List.of())), parts.get(i), bindings);
            else standIn(parts.get(i), record.types().get(i), bindings);
        }
        return matches;
    }

    /** Declares the variables of a pattern that does not match. What uses them never runs, but has a type. */
    private void standIn(ComponentPatternExpr component, JavaType given, Map<String, Supplier<Value>> bindings) {
        if (!(component instanceof PatternExpr pattern)) return;
        Location at = frame.at(pattern);
        JavaType type = Objects.requireNonNullElse(frame.types().resolve(pattern.getType()), given);
        if (pattern instanceof RecordPatternExpr record) {
            List<JavaType> types = recordType(type, record.getPatternList(), at).types();
            for (int i = 0; i < types.size(); i++)
                standIn(record.getPatternList().get(i), types.get(i), bindings);
        } else if (type.isData()) {
            bind((TypePatternExpr) pattern, ValueKinds.zero(type, at), bindings);
        } else {
            bindings.put(
                    ((TypePatternExpr) pattern).getNameAsString(),
                    Locals.failing(Problem.CONSTRUCT.at(
                            at,
                            "an expression that uses a " + type + " from a pattern which does not match",
                            "Use it in the statements under an `if`")));
        }
    }

    private void bind(TypePatternExpr variable, Value value, Map<String, Supplier<Value>> bindings) {
        String name = variable.getNameAsString();
        bindings.put(name, Locals.known(frame.locals().hold(name, value, false, frame.at(variable))));
    }

    private static JavaType.RecordType recordType(JavaType type, List<ComponentPatternExpr> parts, Location at) {
        if (type instanceof JavaType.RecordType record && record.names().size() == parts.size()) return record;
        throw Problem.INVALID_JAVA.at(at, "the pattern does not have the components of " + type);
    }

    /** {@return whether the value is one of the type} */
    public boolean isInstance(Value value, JavaType type, Location at) {
        frame.operations().assumeNotNull(value, at);
        JavaType own = value.exact().javaType();
        if (own.equals(type) || value.javaType().equals(type)) return true;
        if (!value.isInstance()) throw ValueKinds.classless(value, type, at);
        return frame.scopeFor(own).isSubtype(own.toString(), type.toString());
    }

    /** Puts the variables of an {@code if} in scope after it, if only one of its branches can get there. */
    void declareAfter(IfStmt statement, Test test) {
        for (boolean outcome : List.of(true, false)) {
            Map<String, Supplier<Value>> bindings = test.bindings(outcome);
            Optional<Statement> other = outcome ? statement.getElseStmt() : Optional.of(statement.getThenStmt());
            Optional<Statement> own = outcome ? Optional.of(statement.getThenStmt()) : statement.getElseStmt();
            if (bindings.isEmpty() || other.isEmpty()) continue;
            // In valid Java, a name that is not in scope is used only if it is also that of a field.
            boolean shadows =
                    bindings.keySet().stream().anyMatch(name -> frame.scope().field(name) != null);
            if (!shadows || (!completes(other.get()) && own.map(this::completes).orElse(true)))
                frame.locals().add(bindings);
        }
    }

    private boolean completes(Statement statement) {
        if (statement instanceof BlockStmt block)
            return block.getStatements().getLast().map(this::completes).orElse(true);
        if (statement instanceof IfStmt choice)
            return completes(choice.getThenStmt())
                    || choice.getElseStmt().map(this::completes).orElse(true);
        if (Loops.isLoop(statement) || statement.isSwitchStmt() || statement.isLabeledStmt()) {
            throw Problem.CONSTRUCT.at(
                    frame.at(statement),
                    "this statement last in an `if` whose pattern variable hides a field",
                    "Rename the variable");
        }
        return !(statement.isReturnStmt()
                || statement.isBreakStmt()
                || statement.isContinueStmt()
                || statement.isYieldStmt()
                || statement.isThrowStmt());
    }
}
