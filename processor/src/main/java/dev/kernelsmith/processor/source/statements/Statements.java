package dev.kernelsmith.processor.source.statements;

import com.github.javaparser.ast.body.VariableDeclarator;
import com.github.javaparser.ast.expr.ArrayAccessExpr;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.MethodCallExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.expr.PatternExpr;
import com.github.javaparser.ast.expr.TypePatternExpr;
import com.github.javaparser.ast.expr.VariableDeclarationExpr;
import com.github.javaparser.ast.stmt.AssertStmt;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.BreakStmt;
import com.github.javaparser.ast.stmt.ContinueStmt;
import com.github.javaparser.ast.stmt.EmptyStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.IfStmt;
import com.github.javaparser.ast.stmt.LabeledStmt;
import com.github.javaparser.ast.stmt.LocalRecordDeclarationStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import com.github.javaparser.ast.stmt.SwitchStmt;
import com.github.javaparser.ast.stmt.SynchronizedStmt;
import com.github.javaparser.ast.stmt.ThrowStmt;
import com.github.javaparser.ast.stmt.TryStmt;
import com.github.javaparser.ast.stmt.YieldStmt;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.calls.Messages;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayVariable;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.source.Frame;
import dev.kernelsmith.processor.source.calls.CallExpression;
import dev.kernelsmith.processor.source.calls.Construction;
import dev.kernelsmith.processor.source.calls.Throws;
import dev.kernelsmith.processor.source.expressions.Assignments;
import dev.kernelsmith.processor.source.expressions.NewArrays;
import dev.kernelsmith.processor.source.parse.Syntax;
import java.util.ArrayList;
import java.util.List;

/** Translates statements. */
public final class Statements {
    private final Frame frame;
    private final Emitter emitter;
    private final Jumps jumps;

    public Statements(Frame frame) {
        this.frame = frame;
        emitter = frame.emitter();
        jumps = frame.jumps();
    }

    /** @param labels the Java labels on the statement */
    public void execute(Statement statement, List<String> labels, Location at) {
        if (statement instanceof LabeledStmt s) labelled(s, labels, at);
        else if (statement instanceof ExpressionStmt s) perform(s.getExpression());
        else if (statement instanceof BlockStmt s) frame.locals().inScope(() -> frame.execute(s.getStatements()));
        else if (statement instanceof IfStmt s) choose(s);
        else if (Loops.isLoop(statement)) new Loops(frame, labels, at).translate(statement);
        else if (statement instanceof SwitchStmt s) new SwitchStatement(frame, at).statement(s);
        else if (statement instanceof BreakStmt s) emitter.add(new Stmt.Break(at, jumps.breakTarget(s.getLabel(), at)));
        else if (statement instanceof ContinueStmt s)
            emitter.add(new Stmt.Break(at, jumps.continueTarget(s.getLabel(), at)));
        else if (statement instanceof YieldStmt s) jumps.yieldValue(frame.evaluate(s.getExpression()), at);
        else if (statement instanceof ReturnStmt s) leave(s, at);
        else if (statement instanceof ThrowStmt s) new Throws(frame).statement(s, at);
        else if (statement instanceof AssertStmt s) assertion(s, at);
        else if (statement instanceof ExplicitConstructorInvocationStmt s) new Construction(frame).delegate(s, at);
        else if (statement instanceof LocalRecordDeclarationStmt s)
            frame.locals().declare(frame.translation().parsedClasses().ofRecord(s.getRecordDeclaration(), frame));
        else if (!(statement instanceof EmptyStmt)) throw unsupported(statement, at);
    }

    /** Translates a declaration, or an expression whose value is not used. */
    void perform(Expression expression) {
        if (expression instanceof VariableDeclarationExpr declaration) {
            for (VariableDeclarator variable : declaration.getVariables()) {
                frame.translation().recover(() -> declare(variable, declaration.isFinal()));
            }
            return;
        }
        Location at = frame.at(expression);
        Emitter.Captured<Boolean> writes = emitter.capture(() -> {
            Expression target = Syntax.assignedBy(expression);
            if (target != null) {
                new Assignments(frame, false, at).translate(expression);
                return target instanceof ArrayAccessExpr;
            }
            if (expression instanceof MethodCallExpr call) return new CallExpression(frame, call, at).perform();
            frame.evaluate(expression);
            return false;
        });
        if (writes.result()
                && Code.cooperates(writes.code())
                && expression.findFirst(PatternExpr.class).isPresent()) throw ValueKinds.patternInGuardedStore(at);
        emitter.addAll(
                writes.result() ? List.of(new Stmt.Region(at, Stmt.Region.Kind.WRITE, writes.code())) : writes.code());
    }

    private void declare(VariableDeclarator variable, boolean isFinal) {
        String name = variable.getNameAsString();
        Location at = frame.at(variable);
        frame.locals().reserve(name);
        JavaType type = frame.types().resolve(variable.getType());
        Expression initialiser = variable.getInitializer().orElse(null);
        // Java lets an initialiser assign to its own variable.
        if (type != null && (initialiser == null || assigns(initialiser, name))) {
            if (type instanceof JavaType.ArrayOf) frame.locals().declareArray(name, null, at);
            else frame.locals().declareVariable(name, ValueKinds.zero(type, at), at);
            if (initialiser != null)
                new Assignments(frame, false, at)
                        .assignLocal(name, null, () -> new NewArrays(frame, name).value(initialiser, type));
            return;
        }
        if (initialiser == null) throw Problem.INVALID_JAVA.at(at, "`var` needs an initialiser");
        if (type == null && frame.isInConstant() && Syntax.bare(initialiser).isThisExpr()) {
            throw Problem.CONSTRUCT.at(
                    at, "a `var` that has the class of an enum constant's body", "Use `this` itself");
        }
        Value value = new NewArrays(frame, name).initialiser(initialiser, type);
        if (value instanceof Value.Text) throw Problem.STRING.at(at);
        if (value instanceof Value.None) throw ValueKinds.mismatch(value, "a value", at);
        frame.locals().declare(name, value, isFinal, at);
    }

    private boolean assigns(Expression expression, String name) {
        return frame.source().assigns(name)
                && expression.stream()
                        .anyMatch(node -> Syntax.assignedBy(node) instanceof NameExpr target
                                && target.getNameAsString().equals(name));
    }

    private void labelled(LabeledStmt statement, List<String> outer, Location at) {
        List<String> labels = new ArrayList<>(outer);
        labels.add(statement.getLabel().asString());
        Statement inner = statement.getStatement();
        if (inner instanceof LabeledStmt || Loops.isLoop(inner)) {
            execute(inner, labels, frame.at(inner));
            return;
        }
        Label end = new Label(statement.getLabel().asString());
        jumps.within(
                new Jumps.Target(labels, false, end, null),
                () -> emitter.addAll(Code.block(at, end, frame.collect(inner))));
    }

    private void choose(IfStmt statement) {
        Patterns.Test test = test(statement.getCondition());
        List<Stmt> then = branch(test, true, statement.getThenStmt());
        List<Stmt> otherwise =
                statement.getElseStmt().map(body -> branch(test, false, body)).orElse(List.of());
        frame.operations().choices().branch(test.value(), then, otherwise, frame.at(statement.getCondition()));
        frame.patterns().declareAfter(statement, test);
    }

    private List<Stmt> branch(Patterns.Test test, boolean outcome, Statement body) {
        if (!test.allows(outcome)) return List.of();
        return frame.locals().with(test.bindings(outcome), () -> frame.collect(body));
    }

    /** {@return the condition, or a stand-in after an error in it, so that the statements under it are examined too} */
    Patterns.Test test(Expression expression) {
        Patterns.Test[] test = {null};
        frame.translation().recover(() -> {
            Patterns.Test translated = frame.patterns().test(expression);
            ValueKinds.condition(translated.value(), frame.at(expression));
            test[0] = translated;
        });
        if (test[0] != null) return test[0];
        expression.walk(TypePatternExpr.class, pattern -> frame.locals().reserve(pattern.getNameAsString()));
        return Patterns.Test.of(Scalar.of(Constant.TRUE));
    }

    private void leave(ReturnStmt statement, Location at) {
        Value result = jumps.result();
        Expression value = statement.getExpression().orElse(null);
        ArrayVariable array = jumps.arrayResult();
        if ((result == null && array == null) != (value == null)) {
            throw Problem.INVALID_JAVA.at(at, "this does not return what the method declares");
        }
        if (array != null && value != null) {
            array.assign(ValueKinds.array(frame.evaluate(value), at), at);
        } else if (result != null && value != null) {
            emitter.assign(
                    at, result, frame.operations().conversions().assign(frame.evaluate(value), result.javaType(), at));
        }
        emitter.add(new Stmt.Break(at, jumps.exit()));
    }

    private void assertion(AssertStmt statement, Location at) {
        List<Stmt> test = emitter.collect(() -> {
            Expr holds = frame.condition(statement.getCheck());
            List<Stmt> failure = emitter.collect(() -> {
                Value message = statement.getMessage().map(frame::evaluate).orElse(Value.Text.of(""));
                frame.operations().messages().fail(Messages.text(message, at), at);
            });
            emitter.add(new Stmt.If(at, Exprs.not(holds), failure));
        });
        emitter.add(new Stmt.If(at, new Input.AssertionsEnabled(frame.source().topLevelClass()), test));
    }

    private static CompileError unsupported(Statement statement, Location at) {
        if (statement instanceof TryStmt) return Problem.EXCEPTION.at(at);
        if (statement instanceof SynchronizedStmt) {
            return Problem.CONSTRUCT.at(at, "`synchronized`", "Use Atomics or Workgroup.barrier()");
        }
        return Syntax.localClass(at);
    }
}
