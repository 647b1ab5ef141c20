package dev.kernelsmith.processor.source;

import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.SwitchExpr;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchEntry;
import com.github.javaparser.ast.stmt.SwitchStmt;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Conversions;
import dev.kernelsmith.processor.front.Emitter;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Values;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Translates one switch into a row of tests, since WGSL's own has no fall-through. */
final class Switches {
    private final Frame frame;
    private final Emitter emitter;
    private final Location at;
    private final Label end = new Label("switch");

    Switches(Frame frame, Location at) {
        this.frame = frame;
        this.at = at;
        emitter = frame.emitter();
    }

    void statement(SwitchStmt statement) {
        Expr selector = selector(statement.getSelector());
        Jumps.Target target = new Jumps.Target(List.of(), true, end, null);
        frame.jumps().within(target, () -> emitter.addAll(cases(selector, statement.getEntries(), frame::execute)));
    }

    Scalar expression(SwitchExpr expression) {
        Expr selector = selector(expression.getSelector());
        // The type is known only after the last result, so each is first assigned to a stand-in.
        Map<Variable, Scalar> results = new LinkedHashMap<>();
        List<Stmt> code = new ArrayList<>();
        frame.jumps()
                .yielding(
                        (value, where) -> {
                            Variable standIn = new Variable("result", value.type());
                            results.put(standIn, value);
                            emitter.add(new Stmt.Assign(where, standIn, value.expr()));
                            emitter.add(new Stmt.Break(where, end));
                        },
                        () -> code.addAll(cases(selector, expression.getEntries(), this::arrowResult)));
        if (results.isEmpty()) {
            frame.translation().finish();
            throw Problem.INVALID_JAVA.at(at, "this switch has no result");
        }

        Type type = Conversions.common(List.copyOf(results.values()), at);
        Variable result = emitter.declare(at, "result", Constant.zero(type));
        // Assigned to a double, each result is converted directly, without being rounded to float first.
        boolean rounds = type == Type.FLOAT && results.values().stream().anyMatch(Switches::roundsAsFloat);
        Variable wide = rounds ? emitter.declare(at, "result", Constant.zero(Type.DOUBLE)) : null;
        emitter.addAll(Code.rewrite(code, statement -> {
            Scalar value = statement instanceof Stmt.Assign assign ? results.get(assign.variable()) : null;
            if (value == null) return List.of(statement);
            Stmt assign = assign(result, type, value, statement.at());
            return wide == null ? List.of(assign) : List.of(assign, assign(wide, Type.DOUBLE, value, statement.at()));
        }));
        return new Scalar(type, result).withAlternate(wide);
    }

    private static boolean roundsAsFloat(Scalar value) {
        if (value.type() != Type.INT && value.type() != Type.LONG) return value.alternate() != null;
        return !(value.expr() instanceof Constant known) || (double) (float) known.bits() != (double) known.bits();
    }

    private Stmt assign(Variable result, Type type, Scalar value, Location where) {
        return new Stmt.Assign(
                where,
                result,
                frame.operations().conversions().assign(value, type, where).expr());
    }

    private void arrowResult(Statement body) {
        if (body instanceof ExpressionStmt result) {
            frame.translation()
                    .recover(() -> frame.jumps().yieldValue(frame.scalar(result.getExpression()), frame.at(result)));
        } else {
            frame.execute(body);
        }
    }

    private Expr selector(Expression expression) {
        return emitter.snapshot(at, "selector", Values.index(frame.evaluate(expression), frame.at(expression)));
    }

    private List<Stmt> cases(Expr selector, List<SwitchEntry> entries, Consumer<Statement> arrowBody) {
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
                boolean isDefault = entries.get(i).getLabels().isEmpty();
                if (isDefault && i == entries.size() - 1) {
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
            entry.getStatements().forEach(frame::execute);
            return;
        }
        entry.getStatements().forEach(arrowBody);
        emitter.add(new Stmt.Break(frame.at(entry), end));
    }

    private Expr match(Expr selector, Expression label) {
        if (Values.index(frame.evaluate(label), frame.at(label)) instanceof Constant value) {
            return Exprs.of(Op.EQUAL, selector, value);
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
