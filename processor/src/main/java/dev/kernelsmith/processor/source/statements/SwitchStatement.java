package dev.kernelsmith.processor.source.statements;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.nodeTypes.NodeWithSimpleName;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.calls.ImplicitMembers;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.operators.Conversions;
import dev.kernelsmith.processor.front.references.ArrayReference;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.parse.Syntax;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Translates one switch into a row of tests, since WGSL's own has no fall-through. */
public final class SwitchStatement {
    private final Frame frame;
    private final Emitter emitter;
    private final Location at;
    private final Label end = new Label("switch");

    public SwitchStatement(Frame frame, Location at) {
        this.frame = frame;
        this.at = at;
        emitter = frame.emitter();
    }

    void statement(SwitchStmt statement) {
        Value selector = selector(statement.getSelector());
        Jumps.Target target = new Jumps.Target(List.of(), true, end, null);
        frame.jumps().within(target, () -> emitter.addAll(cases(selector, statement.getEntries(), false)));
    }

    public Value expression(SwitchExpr expression) {
        Supplier<Value> whole = () -> emitter.deciding(
                at, () -> selector(expression.getSelector()), selector -> result(expression, selector));
        // The overshoot guard can skip parts of expressions, but not of statements.
        boolean hasStatements =
                expression.getEntries().stream().anyMatch(entry -> entry.getType() != SwitchEntry.Type.EXPRESSION);
        return hasStatements ? emitter.asUnit(at, whole) : whole.get();
    }

    private Value result(SwitchExpr expression, Value selector) {
        // The type is known only after the last result, so each is first assigned to a stand-in.
        Map<Variable, Value> results = new LinkedHashMap<>();
        List<Stmt> code = new ArrayList<>();
        frame.jumps()
                .yielding(
                        (value, where) -> {
                            Variable standIn = new Variable("result", Type.INT);
                            results.put(standIn, value);
                            emitter.add(new Stmt.Assign(where, standIn, Constant.ZERO));
                            emitter.add(new Stmt.Break(where, end));
                        },
                        () -> code.addAll(cases(selector, expression.getEntries(), true)));
        if (results.isEmpty()) {
            frame.translation().finish();
            throw Problem.INVALID_JAVA.at(at, "this switch has no result");
        }

        if (results.values().stream().allMatch(Value.View.class::isInstance)) return array(results, code);

        List<Scalar> scalars = results.values().stream()
                .filter(Scalar.class::isInstance)
                .map(Scalar.class::cast)
                .toList();
        JavaType type = scalars.size() == results.size()
                ? new JavaType.Primitive(Conversions.common(scalars, at))
                : results.values().iterator().next().javaType();
        List<Value> targets = new ArrayList<>(List.of(emitter.variables(at, "result", ValueKinds.zero(type, at))));
        // Assigned to a double, each result is converted directly, without being rounded to float first.
        boolean rounds = type.equals(new JavaType.Primitive(Type.FLOAT))
                && scalars.stream().anyMatch(SwitchStatement::roundsAsFloat);
        if (rounds) targets.add(Scalar.of(emitter.declare(at, "result", Constant.zero(Type.DOUBLE))));
        addWithResults(code, results, (value, where) -> targets.forEach(target -> assign(target, value, where)));
        return rounds
                ? ((Scalar) targets.get(0)).withAlternate(targets.get(1).parts().get(0))
                : targets.get(0);
    }

    private Value array(Map<Variable, Value> results, List<Stmt> code) {
        ArrayReference choice = frame.operations()
                .references()
                .among(results.values().stream().map(Value.View.class::cast).toList(), at);
        emitter.addAll(choice.declare(at));
        addWithResults(code, results, (value, where) -> emitter.addAll(choice.assign((Value.View) value, where)));
        return choice.view();
    }

    private void addWithResults(List<Stmt> code, Map<Variable, Value> results, BiConsumer<Value, Location> assignment) {
        emitter.addAll(Code.rewrite(code, statement -> {
            Value value = statement instanceof Stmt.Assign assign ? results.get(assign.variable()) : null;
            return value == null ? List.of(statement) : emitter.collect(() -> assignment.accept(value, statement.at()));
        }));
    }

    private static boolean roundsAsFloat(Scalar value) {
        if (value.type() != Type.INT && value.type() != Type.LONG) return value.alternate() != null;
        return !(value.expr() instanceof Constant known) || (double) (float) known.bits() != (double) known.bits();
    }

    private void assign(Value target, Value value, Location where) {
        emitter.assign(where, target, frame.operations().conversions().assign(value, target.javaType(), where));
    }

    private void arrowResult(Statement body) {
        if (body instanceof ExpressionStmt result) {
            frame.translation()
                    .recover(() -> frame.jumps().yieldValue(frame.evaluate(result.getExpression()), frame.at(result)));
        } else {
            frame.execute(body);
        }
    }

    private Value selector(Expression expression) {
        Value value = frame.evaluate(expression);

        return emitter.snapshot(
                at, "selector", value.isInstance() ? value : Scalar.of(ValueKinds.index(value, frame.at(expression))));
    }

    private List<Stmt> cases(Value selector, List<SwitchEntry> entries, boolean hasResult) {
        Consumer<Statement> arrowBody = hasResult ? this::arrowResult : frame::execute;
        if (PatternCases.areNeeded(selector, entries)) {
            PatternCases cases =
                    new PatternCases(frame, entries, label -> match(selector, label), entry -> body(entry, arrowBody));
            return Code.block(at, end, emitter.collect(() -> cases.translate(selector, hasResult, end)));
        }
        List<List<Stmt>> bodies = new ArrayList<>();
        List<Expr> matches = new ArrayList<>();
        frame.locals().inScope(() -> {
            for (SwitchEntry entry : entries) {
                matches.add(anyOf(entry.getLabels().stream()
                        .map(label -> match(selector, label))
                        .toList()));
                bodies.add(emitter.collect(() -> body(entry, arrowBody)));
            }
        });
        shareDeclarations(bodies);
        return Code.block(at, end, emitter.collect(() -> {
            Expr fallsIn = Constant.FALSE;
            for (int i = 0; i < entries.size(); i++) {
                boolean isDefault = Syntax.isDefault(entries.get(i));
                // A switch expression is exhaustive.
                if (i == entries.size() - 1
                        && (isDefault || (hasResult && entries.stream().noneMatch(Syntax::isDefault)))) {
                    emitter.addAll(bodies.get(i));
                    return;
                }
                Expr runs = anyOf(List.of(fallsIn, isDefault ? Exprs.not(anyOf(matches)) : matches.get(i)));
                if (!bodies.get(i).isEmpty()) emitter.add(new Stmt.If(at, runs, bodies.get(i)));
                fallsIn = Code.completes(bodies.get(i)) ? runs : Constant.FALSE;
            }
        }));
    }

    private void body(SwitchEntry entry, Consumer<Statement> arrowBody) {
        if (entry.getType() == SwitchEntry.Type.STATEMENT_GROUP) {
            frame.execute(entry.getStatements());
            return;
        }
        entry.getStatements().forEach(arrowBody);
        emitter.add(new Stmt.Break(frame.at(entry), end));
    }

    private Expr match(Value selector, Expression label) {
        if (label.isNullLiteralExpr()) return Constant.FALSE;
        if (selector instanceof Value.Upcast)
            return ImplicitMembers.same(selector, frame.evaluate(label), frame.at(label));
        if (selector instanceof Value.EnumValue constant && label instanceof NodeWithSimpleName<?> name) {
            int ordinal = constant.javaType().constants().indexOf(name.getNameAsString());
            if (ordinal >= 0) return Exprs.of(Op.EQUAL, constant.ordinal(), Constant.of(ordinal));
        }
        if (ValueKinds.index(frame.evaluate(label), frame.at(label)) instanceof Constant value) {
            return Exprs.of(Op.EQUAL, selector.parts().get(0), value);
        }
        throw Problem.INVALID_JAVA.at(frame.at(label), "a case label must be a constant");
    }

    private Expr anyOf(List<Expr> conditions) {
        return conditions.stream().reduce(Constant.FALSE, (a, b) -> emitter.bounded(at, Exprs.of(Op.OR, a, b)));
    }

    /** A variable that one case declares is in scope in the later ones, which may assign it. */
    private void shareDeclarations(List<List<Stmt>> bodies) {
        Set<Variable> assignedLater = new HashSet<>();
        for (int i = bodies.size() - 1; i >= 0; i--) {
            List<Stmt> body = bodies.get(i);
            for (int j = 0; j < body.size(); j++) {
                if (body.get(j) instanceof Stmt.Declare declare && assignedLater.contains(declare.variable())) {
                    Variable variable = declare.variable();
                    emitter.add(new Stmt.Declare(declare.at(), variable, Constant.zero(variable.type())));
                    body.set(j, new Stmt.Assign(declare.at(), variable, declare.value()));
                }
            }
            assignedLater.addAll(Code.assigned(body));
        }
    }
}
