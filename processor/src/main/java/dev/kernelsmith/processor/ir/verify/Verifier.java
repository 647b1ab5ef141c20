package dev.kernelsmith.processor.ir.verify;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Checks that code keeps the invariants of the intermediate form, and those of its {@link Phase}. */
public final class Verifier {
    private final Routine routine;
    private final Phase phase;
    private final String stage;

    /** The variables, local arrays and labels that have been declared anywhere, and those that are in scope. */
    private final Set<Object> declared = new HashSet<>();

    private final Set<Object> visible = new HashSet<>();
    private final Map<Array, Boolean> hasLanes = new HashMap<>();
    private @Nullable Stmt current;

    private Verifier(Routine routine, Phase phase, String stage) {
        this.routine = routine;
        this.phase = phase;
        this.stage = stage;
    }

    /**
     * @param stage what has produced the code, for the message
     * @throws IllegalStateException if the code breaks a rule, which is a bug in that stage
     */
    public static void verify(Routine routine, Phase phase, String stage) {
        Verifier verifier = new Verifier(routine, phase, stage);
        List<Object> outermost = new ArrayList<>();
        routine.parameters().forEach(parameter -> verifier.declare(parameter, outermost));
        verifier.declare(routine.exit(), outermost);
        verifier.statements(routine.body(), routine.exit(), outermost);
        Variable result = routine.result();
        verifier.require(result == null || verifier.visible.contains(result), "the result is not declared at the end");
    }

    private void scope(List<Stmt> code, Label innermost) {
        List<Object> own = new ArrayList<>();
        statements(code, innermost, own);
        own.forEach(visible::remove);
    }

    private void statements(List<Stmt> code, Label innermost, List<Object> scope) {
        for (Stmt statement : code) {
            current = statement;
            require(types(statement.operands()).equals(Typing.operands(statement)), "an operand has the wrong type");
            List<Expr> operands = statement.operands();
            for (int i = 0; i < operands.size(); i++) {
                if (i == 0 && statement instanceof Stmt.Write write) access(write.array(), write.index());
                else expression(operands.get(i));
            }
            require(isInPhase(statement, innermost), "this statement does not belong to the phase");
            if (statement instanceof Stmt.Definition definition) declare(definition.variable(), scope);
            if (statement instanceof Stmt.DeclareArray array) declare(array.array(), scope);
            if (statement instanceof Stmt.Break jump)
                require(visible.contains(jump.label()), "the break is outside its label");
            if (statement instanceof Stmt.Assign assign) {
                expression(assign.variable());
                require(!routine.parameters().contains(assign.variable()), "a parameter is assigned");
            }
            bodies(statement, innermost, scope);
        }
    }

    private void bodies(Stmt statement, Label innermost, List<Object> scope) {
        if (statement instanceof Stmt.Region region) {
            statements(region.body(), innermost, scope);
        } else if (statement instanceof Stmt.Labelled labelled) {
            declare(labelled.label(), new ArrayList<>());
            scope(labelled.body(), labelled.label());
            visible.remove(labelled.label());
        } else {
            statement.bodies().forEach(body -> scope(body, innermost));
        }
    }

    private boolean isInPhase(Stmt statement, Label innermost) {
        return switch (statement.tag()) {
            case REGION -> phase == Phase.TRANSLATED;
            case WARN -> phase != Phase.TRANSLATED;
            case COLLECTIVE -> {
                Stmt.Collective collective = (Stmt.Collective) statement;
                yield collective.subgroup()
                        || collective.op() == GroupOp.ANY
                        || collective.loadsTogether() == phase.hasReached(Phase.EXPANDED);
            }
            case BREAK -> {
                Label label = ((Stmt.Break) statement).label();
                yield phase != Phase.STRUCTURED || label == innermost || label == routine.exit();
            }
            case DECLARE, DECLARE_ARRAY, ASSIGN, STORE, ATOMIC, CHECK, PRINT, BARRIER, IF, BLOCK, LOOP -> true;
        };
    }

    private void expression(Expr expr) {
        require(expr.type() == expr.type().computational(), "a value has a type that is only for storage");
        if (expr instanceof Variable variable) {
            if (!visible.contains(variable)) throw broken("the variable " + variable + " is not in scope");
        } else if (expr instanceof Expr.Load load) {
            require(load.index().type() == Type.INT, "an index is no int");
            access(load.array(), load.index());
        } else {
            if (expr instanceof Expr.Apply apply) operation(apply);
            if (expr instanceof Expr.Call call)
                require(
                        types(call.operands()).equals(types(call.routine().parameters())),
                        "a call has the wrong arguments");
            expr.operands().forEach(this::expression);
        }
    }

    private void operation(Expr.Apply apply) {
        require(Typing.isRight(apply), "an operation has the wrong types");
        require(!apply.is(Op.LANE) && !apply.is(Op.RUN), apply.op() + " is not an index");
        if (apply.is(Op.FAULTED)) {
            require(phase.hasReached(Phase.LOWERED), "FAULTED does not belong to the phase");
        } else if (!apply.is(Op.OPAQUE) && apply.operands().stream().allMatch(Constant.class::isInstance)) {
            require(apply.op().isDivision(), "an operation on constants is not folded");
        }
    }

    private void access(Array array, Expr index) {
        if (array.space() == Array.Space.LOCAL && !visible.contains(array))
            throw broken("the array " + array + " is not in scope");
        boolean isLane = index.is(Op.LANE);
        require(
                hasLanes.computeIfAbsent(array, first -> isLane) == isLane,
                "only some of an array's indices are a LANE");
        if (isLane || index.is(Op.RUN)) {
            require(phase.hasReached(Phase.VECTORISED), ((Expr.Apply) index).op() + " does not belong to the phase");
            require(Typing.isRight((Expr.Apply) index), "an operation has the wrong types");
            index.operands().forEach(this::expression);
        } else {
            expression(index);
        }
    }

    private void declare(Object name, List<Object> scope) {
        if (!declared.add(name)) throw broken(name + " is declared twice");
        visible.add(name);
        scope.add(name);
    }

    private static List<Type> types(List<? extends Expr> values) {
        return values.stream().map(Expr::type).toList();
    }

    private void require(boolean holds, String problem) {
        if (!holds) throw broken(problem);
    }

    private IllegalStateException broken(String problem) {
        String place = current == null ? "" : ", at " + current.at() + ": " + Printer.firstLine(current);
        return new IllegalStateException(
                "After " + stage + " (" + phase + "), " + problem + " in " + routine.name() + place);
    }
}
