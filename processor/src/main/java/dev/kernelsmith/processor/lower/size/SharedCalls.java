package dev.kernelsmith.processor.lower.size;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Blocks;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Makes the many calls of large library routines in one list of statements share one copy of each. A driver inlines every
 * call, and its time grows faster than the code. So the list becomes a loop, in which each pass runs the statements up to
 * the next call, and then the routine that they have chosen.
 */
public final class SharedCalls {
    /** A smaller routine costs less than the way to it. */
    private static final int SMALLEST_ROUTINE = 100;

    /** The loop costs some speed, so the copies of a list's routines may have this many operations. */
    private static final int MOST_INLINED = 12_000;

    /** The same where each operation on doubles is such a routine, and where shader compilers are slowest. */
    private static final int MOST_EMULATED = 4_000;

    /** A kernel may call a function of {@code Math} many times, and each takes dozens of those operations. */
    private static final int MOST_EMULATED_IN_LIBRARY = 600;

    /** The variables through which a routine's one call is made. */
    private record Slot(int number, List<Variable> arguments) {}

    private final Location at;
    private final List<Stmt> declarations = new ArrayList<>();
    private final Map<Routine, Slot> slots = new LinkedHashMap<>();
    private final Map<List<Object>, Variable> registers = new HashMap<>();
    private final List<List<Stmt>> pieces = new ArrayList<>();
    private final Variable chosen;
    private List<Stmt> piece = new ArrayList<>();

    private SharedCalls(Location at) {
        this.at = at;
        chosen = Code.declare(declarations, at, "routine", Constant.ZERO);
    }

    public static List<Stmt> apply(List<Stmt> code, boolean isEmulated) {
        return apply(code, isEmulated ? MOST_EMULATED : MOST_INLINED);
    }

    /** {@return the body of a library routine whose doubles are emulated} */
    public static List<Stmt> inLibrary(Routine routine) {
        if (routine.size() <= MOST_EMULATED_IN_LIBRARY) return routine.body();
        // The result must keep its name, which a variable that is declared between two calls may not.
        Variable result = Objects.requireNonNull(routine.result());
        List<Stmt> code = new ArrayList<>();
        code.add(new Stmt.Declare(routine.body().get(0).at(), result, Constant.zero(result.type())));
        for (Stmt statement : routine.body()) {
            code.add(
                    statement instanceof Stmt.Declare declare && declare.variable() == result
                            ? new Stmt.Assign(declare.at(), result, declare.value())
                            : statement);
        }
        return share(code, MOST_EMULATED_IN_LIBRARY);
    }

    private static List<Stmt> apply(List<Stmt> code, int mostInlined) {
        return Code.size(code) <= mostInlined ? code : share(code, mostInlined);
    }

    private static List<Stmt> share(List<Stmt> outer, int mostInlined) {
        List<Stmt> code = outer.stream()
                .map(statement -> Code.mapBodies(statement, body -> apply(body, mostInlined)))
                .toList();
        Set<Routine> seen = new HashSet<>();
        long repeated = 0;
        boolean hasCooperated = false;
        for (Stmt statement : code) {
            List<Routine> called = new ArrayList<>();
            statement
                    .operands()
                    .forEach(operand -> operand.forEach(part -> {
                        if (part instanceof Expr.Call call && isLarge(call)) called.add(call.routine());
                    }));
            // WGSL could no longer tell that all invocations reach a barrier between two calls.
            if (hasCooperated && !called.isEmpty()) return code;
            for (Routine routine : called) repeated += seen.add(routine) ? 0 : routine.size();
            hasCooperated |= !seen.isEmpty() && Code.cooperates(List.of(statement));
        }
        return repeated <= mostInlined ? code : new SharedCalls(code.get(0).at()).rewrite(code);
    }

    private static boolean isLarge(Expr.Call call) {
        return call.routine().size() >= SMALLEST_ROUTINE;
    }

    /** What comes before the first call and after the last stays outside the loop. */
    private List<Stmt> rewrite(List<Stmt> code) {
        for (Stmt statement : code) {
            Stmt rest = Code.mapOperands(
                    statement,
                    operand -> operand.map(part ->
                            part instanceof Expr.Call call && isLarge(call) ? suspend(call, statement.at()) : part));
            piece.add(rest);
        }
        pieces.add(piece);
        Segments segments = Segments.of(pieces.subList(1, pieces.size()));
        int calls = pieces.size() - 1;
        Variable step = Code.declare(declarations, at, "step", Exprs.of(Op.OPAQUE, Constant.ZERO));
        Label end = new Label("calls", Label.Kind.RARE);
        Label next = new Label("next_call");
        List<Stmt> cases = new ArrayList<>();
        for (int i = 0; i < calls - 1; i++) {
            cases.add(new Stmt.If(
                    at, is(step, i), Blocks.followedBy(segments.pieces().get(i), List.of(new Stmt.Break(at, next)))));
        }
        List<Stmt> pass = new ArrayList<>();
        slots.forEach((routine, slot) -> {
            Expr call = new Expr.Call(routine, List.copyOf(slot.arguments()));
            pass.add(new Stmt.If(
                    at, is(chosen, slot.number()), List.of(new Stmt.Assign(at, result(call.type()), call))));
        });
        pass.add(Code.breakIf(at, is(step, calls - 1), end));
        pass.add(new Stmt.Block(at, next, cases));
        pass.add(new Stmt.Assign(at, step, Exprs.add(step, 1)));
        List<Stmt> out = Code.concat(declarations, pieces.get(0));
        out.addAll(segments.declarations());
        out.add(new Stmt.Loop(at, end, pass));
        out.addAll(segments.pieces().get(calls - 1));
        return out;
    }

    /** Ends the piece with the call's arguments, and starts the next with its result. */
    private Expr suspend(Expr.Call call, Location where) {
        Slot slot = slots.computeIfAbsent(call.routine(), this::slot);
        for (int i = 0; i < call.operands().size(); i++)
            piece.add(new Stmt.Assign(where, slot.arguments().get(i), call.operand(i)));
        piece.add(new Stmt.Assign(where, chosen, Constant.of(slot.number())));
        pieces.add(piece);
        piece = new ArrayList<>();
        return Code.declare(piece, where, "value", result(call.type()));
    }

    private Slot slot(Routine routine) {
        List<Variable> arguments = new ArrayList<>();
        for (Variable parameter : routine.parameters())
            arguments.add(register("argument" + arguments.size(), parameter.type()));
        return new Slot(slots.size(), arguments);
    }

    private Variable result(Type type) {
        return register("result", type);
    }

    private Variable register(String name, Type type) {
        return registers.computeIfAbsent(
                List.of(name, type), key -> Code.declare(declarations, at, name, Segments.unknown(type)));
    }

    private static Expr is(Expr value, int number) {
        return Exprs.of(Op.EQUAL, value, Constant.of(number));
    }
}
