package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.values.Computation;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the statements and expressions of one function. */
final class BodyWriter {
    private final KnownValues values;
    private final Assembly out;
    private final Computation computation;

    private final LibraryFunctions library;
    private final @Nullable KernelParts kernel;
    private final Map<Label, Junction> ends = new HashMap<>();
    private @Nullable Label exit;
    private @Nullable Location place;
    private int inlinedDepth;
    private int rareDepth;

    /** @param kernel null for a library function */
    BodyWriter(KnownValues values, LibraryFunctions library, @Nullable KernelParts kernel) {
        this.values = values;
        this.library = library;
        this.kernel = kernel;
        out = values.out();
        computation = new Computation(values, library.isExact());
    }

    void kernel(Routine main) {
        exit = main.exit();
        labelled(main.exit(), List.of(), () -> statements(main.body()));
        out.add(Instruction.of(Instruction.Effect.BRANCH, "exit"));
    }

    /** {@return the routine's result} */
    PtxValue inline(Routine routine, List<PtxValue> arguments) {
        Variable result = Objects.requireNonNull(routine.result());
        values.put(result, values.constant(Constant.zero(result.type())));
        for (int i = 0; i < arguments.size(); i++)
            values.put(routine.parameters().get(i), arguments.get(i).rounded());
        inlinedDepth++;
        block(routine.exit(), routine.body());
        inlinedDepth--;
        return value(result).rounded();
    }

    private KernelParts parts() {
        return Objects.requireNonNull(kernel);
    }

    /** What comes before the first break is on every path to the end, so its values can be used after it. */
    private void block(Label label, List<Stmt> body) {
        int first = 0;
        while (first < body.size() && !Code.breaksTo(body.subList(first, first + 1), label)) first++;
        statements(body.subList(0, first));
        List<Stmt> rest = body.subList(first, body.size());
        if (rest.isEmpty()) return;
        labelled(label, rest, () -> {
            statements(rest);
            if (Code.completes(rest)) end(label);
        });
    }

    private void labelled(Label label, List<Stmt> changing, Runnable body) {
        Junction end = Junction.after(values, "after_" + label.name(), changing);
        ends.put(label, end);
        values.apart(body);
        end.write();
    }

    /** Prepares for going to the end of a block or a loop. {@return its label} */
    private String end(Label label) {
        return Objects.requireNonNull(ends.get(label)).prepare();
    }

    private void statements(List<Stmt> code) {
        for (Stmt statement : code) {
            pointAt(statement.at());
            statement(statement);
        }
    }

    private void pointAt(Location at) {
        if (inlinedDepth > 0
                || (place != null && place.line() == at.line() && place.file().equals(at.file()))) return;
        place = at;
        out.add(Instruction.of(Instruction.Effect.COMMENT, PtxWriter.comment(at.toString())));
    }

    private void statement(Stmt statement) {
        List<Expr> operands = statement.operands();
        switch (statement.tag()) {
            case DECLARE, ASSIGN -> values.put(Objects.requireNonNull(Code.target(statement)), value(operands.get(0)));
            case DECLARE_ARRAY -> parts().memory().declare((Stmt.DeclareArray) statement);
            case STORE ->
                parts().memory().store((Stmt.Store) statement, value(operands.get(0)), value(operands.get(1)));
            case ATOMIC -> {
                Stmt.Atomic atomic = (Stmt.Atomic) statement;
                values.put(atomic.variable(), parts().memory().update(atomic, values(operands)));
            }
            case COLLECTIVE -> {
                Stmt.Collective collective = (Stmt.Collective) statement;
                values.put(collective.variable(), parts().warps().collective(collective, values(operands)));
                parts().memory().expectChanges(List.of(statement));
            }
            case BARRIER -> {
                parts().warps().barrier();
                parts().memory().expectChanges(List.of(statement));
            }
            case CHECK -> check((Stmt.Check) statement);
            case WARN -> parts().reports().warn(((Stmt.Warn) statement).site());
            case PRINT -> parts().reports().print(((Stmt.Print) statement).text(), values(operands));
            case IF -> choose((Stmt.If) statement);
            case BLOCK ->
                block(((Stmt.Block) statement).label(), statement.bodies().get(0));
            case LOOP -> loop((Stmt.Loop) statement);
            case BREAK -> out.jump(end(((Stmt.Break) statement).label()));
            case REGION -> throw new IllegalStateException("The guard has left a region");
        }
    }

    private void check(Stmt.Check check) {
        if (parts().reports().goesOn()) {
            // Such a kernel has each check as a test, a failure and a break.
            values.apart(() -> parts().reports().fail(check.site(), values(check.values())));
            return;
        }
        String failed = out.name("fault");
        computation.jumpIf(value(check.holds()), false, failed);
        aside(failed, () -> parts().reports().fail(check.site(), values(check.values())));
    }

    private void aside(String label, Runnable writing) {
        Location resumed = place;
        out.aside(label, () -> values.apart(writing));
        place = resumed;
    }

    private void choose(Stmt.If choice) {
        PtxValue condition = value(choice.condition());
        List<Stmt> then = choice.then();
        if (condition.constant() != null) {
            statements(condition.constant().isTrue() ? then : choice.otherwise());
            return;
        }
        if (then.size() == 1 && then.get(0) instanceof Stmt.Break jump) {
            computation.jumpIf(condition, true, end(jump.label()));
            statements(choice.otherwise());
            return;
        }
        if (choice.otherwise().isEmpty() && endsInFault(then)) {
            String failing = out.name("find_fault");
            computation.jumpIf(condition, true, failing);
            aside(failing, () -> statements(then));
            return;
        }
        List<Stmt> otherwise = choice.otherwise();
        List<Stmt> changing = choice.bodies().stream()
                .filter(Code::completes)
                .flatMap(List::stream)
                .toList();
        Junction end = Junction.after(values, "end_if", changing);
        String skipped = otherwise.isEmpty() ? end.prepare() : out.name("else");
        computation.jumpIf(condition, false, skipped);
        values.apart(() -> {
            statements(then);
            if (!Code.completes(then)) return;
            String label = end.prepare();
            if (!otherwise.isEmpty()) out.jump(label);
        });
        if (!otherwise.isEmpty()) {
            out.label(skipped);
            values.apart(() -> {
                statements(otherwise);
                if (Code.completes(otherwise)) end.prepare();
            });
        }
        end.write();
    }

    private boolean endsInFault(List<Stmt> code) {
        return exit != null
                && code.size() > 1
                && Code.last(code) instanceof Stmt.Break jump
                && (jump.label() == exit || parts().reports().goesOn())
                && code.get(code.size() - 2) instanceof Stmt.Check;
    }

    private void loop(Stmt.Loop loop) {

        if (kernel != null) kernel.memory().expectChanges(loop.body());
        int rarity = loop.label().kind() == Label.Kind.RARE ? 1 : 0;
        rareDepth += rarity;
        labelled(loop.label(), loop.body(), () -> {
            Junction start = Junction.startOf(values, loop, rareDepth == 0);
            statements(loop.body());
            out.jump(start.prepare());
        });
        rareDepth -= rarity;
    }

    private List<PtxValue> values(List<Expr> exprs) {
        List<PtxValue> all = new ArrayList<>(exprs.size());
        for (Expr expr : exprs) all.add(value(expr));
        return all;
    }

    private PtxValue value(Expr expr) {
        return switch (expr.tag()) {
            case CONSTANT -> values.constant((Constant) expr);
            case VARIABLE -> Objects.requireNonNull(values.get(expr));
            case INPUT ->
                expr instanceof Input.MisroundsDoubles
                        ? values.constant(Constant.FALSE)
                        : parts().launch().value((Input) expr);
            case LOAD -> {
                Expr.Load load = (Expr.Load) expr;
                yield parts().memory().load(load.array(), value(load.index()), load.proven());
            }
            case CALL -> call(((Expr.Call) expr).routine(), values(expr.operands()));
            case APPLY -> apply((Expr.Apply) expr);
        };
    }

    private PtxValue apply(Expr.Apply expr) {
        if (expr.is(Op.FAULTED)) return parts().reports().hasFaulted();
        if (!expr.is(Op.OPAQUE)) return computation.apply(expr.op(), expr.type(), values(expr.operands()));
        PtxValue hidden = value(expr.operand(0));
        return expr.type() == Type.INT
                ? computation.of(Op.XOR, hidden, parts().launch().zero())
                : hidden.rounded();
    }

    private PtxValue call(Routine routine, List<PtxValue> arguments) {
        if (Computation.replaces(routine)) return computation.call(routine, arguments);
        return library.isInlined(routine)
                ? inline(library.code(routine), arguments)
                : library.call(routine, arguments, values);
    }
}
