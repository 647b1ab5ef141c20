package dev.kernelsmith.processor.lower.size;

import dev.kernelsmith.processor.diagnostic.Location;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/**
 * Turns a list of statements into a loop with one call of each large routine. The list is cut into numbered pieces, at
 * each call and wherever branches part or meet. A pass runs pieces until one has chosen a routine, and then that routine.
 */
final class CallLoop {
    /** So many pieces lie behind one test of the step. */
    private static final int GROUP = 12;

    private final Location at;
    private final Predicate<Stmt> isEntered;
    private final UnaryOperator<Stmt> whole;
    private final Registers registers;
    private final Map<Routine, Integer> routines = new LinkedHashMap<>();
    private final List<List<Stmt>> pieces = new ArrayList<>();

    /** The piece at which each label goes on. It always lies after the breaks to it, so the same pass runs it. */
    private final Map<Label, Integer> starts = new HashMap<>();

    private final Variable chosen;
    private final Variable step = new Variable("step", Type.INT);
    private List<Stmt> piece = new ArrayList<>();

    private CallLoop(Location at, Predicate<Stmt> isEntered, UnaryOperator<Stmt> whole) {
        this.at = at;
        this.isEntered = isEntered;
        this.whole = whole;
        registers = new Registers(at);
        chosen = registers.named("routine", Type.INT);
    }

    /**
     * @param isEntered the conditions and blocks that are taken apart
     * @param whole rewrites each other statement
     */
    static List<Stmt> of(List<Stmt> code, Predicate<Stmt> isEntered, UnaryOperator<Stmt> whole) {
        List<Stmt> out = new ArrayList<>();
        int first = 0;
        while (!isEntered.test(code.get(first)) && !Code.evaluates(code.get(first), SharedCalls::isLarge))
            out.add(whole.apply(code.get(first++)));
        CallLoop loop = new CallLoop(code.get(first).at(), isEntered, whole);
        loop.cut(code.subList(first, code.size()));
        return Code.concat(out, loop.join());
    }

    private void cut(List<Stmt> code) {
        for (Stmt original : withShortLives(code)) {
            Stmt statement = Code.mapOperands(
                    original,
                    operand -> operand.map(
                            part -> SharedCalls.isLarge(part) ? suspend((Expr.Call) part, original.at()) : part));
            if (!isEntered.test(statement)) {
                registers.passOver(statement);
                piece.add(whole.apply(statement));
            } else if (statement instanceof Stmt.If choice) {
                cut(choice);
            } else {
                Stmt.Block block = (Stmt.Block) statement;
                cut(block.body());
                if (Code.breaksTo(block.body(), block.label())) start(block.label());
            }
        }
    }

    private void cut(Stmt.If choice) {
        Label otherwise = new Label("otherwise");
        piece.add(Code.breakIf(choice.at(), Exprs.not(choice.condition()), otherwise));
        cut(choice.then());
        Label end = new Label("end");
        boolean meets = !choice.otherwise().isEmpty() && Code.completes(piece);
        if (meets) piece.add(new Stmt.Break(choice.at(), end));
        start(otherwise);
        cut(choice.otherwise());
        if (meets) start(end);
    }

    private void start(Label label) {
        if (!piece.isEmpty()) {
            if (Code.completes(piece)) piece.add(new Stmt.Break(at, label));
            endPiece();
        }
        starts.put(label, pieces.size());
        registers.forget();
    }

    private void endPiece() {
        pieces.add(piece);
        piece = new ArrayList<>();
    }

    /** Ends the piece with the call's arguments, and starts the next with its result. */
    private Expr suspend(Expr.Call call, Location where) {
        int number = routines.computeIfAbsent(call.routine(), key -> routines.size());
        for (int i = 0; i < call.operands().size(); i++)
            registers.set(piece, where, registers.argument(i, call.operand(i).type()), call.operand(i));
        registers.set(piece, where, chosen, Constant.of(number));
        endPiece();
        Variable result = registers.result(call.type());
        Variable value = Code.declare(piece, where, "value", result);
        registers.holds(result, value);
        return value;
    }

    /** The last piece stays outside the loop. */
    private List<Stmt> join() {
        int last = pieces.size();
        endPiece();
        Segments segments = Segments.of(pieces);
        List<Stmt> pass = new ArrayList<>();
        for (int first = 0; first < last; first += GROUP) {
            List<Stmt> group = new ArrayList<>();
            for (int i = first; i < Math.min(first + GROUP, last); i++)
                group.add(
                        new Stmt.If(at, is(step, i), withSteps(segments.pieces().get(i))));
            pass.add(new Stmt.If(at, Exprs.within(Exprs.add(step, -first), Constant.of(GROUP)), group));
        }
        Label end = new Label("calls", Label.Kind.RARE);
        pass.add(Code.breakIf(at, is(step, last), end));
        routines.forEach((routine, number) -> pass.addAll(
                routines.size() == 1 ? call(routine) : List.of(new Stmt.If(at, is(chosen, number), call(routine)))));
        pass.add(new Stmt.Assign(at, step, Exprs.add(step, 1)));
        List<Stmt> out = Code.concat(registers.declarations(), segments.declarations());
        out.add(new Stmt.Declare(at, step, Exprs.of(Op.OPAQUE, Constant.ZERO)));
        out.add(new Stmt.Loop(at, end, pass));
        out.addAll(segments.pieces().get(last));
        return out;
    }

    /** {@return the piece with each break to a later one made by setting the step} */
    private List<Stmt> withSteps(List<Stmt> code) {
        Label end = new Label("piece");
        return Code.block(at, end, Code.rewrite(code, statement -> {
            Integer target = statement instanceof Stmt.Break jump ? starts.get(jump.label()) : null;
            return target == null
                    ? List.of(statement)
                    : List.of(new Stmt.Assign(at, step, Constant.of(target)), new Stmt.Break(at, end));
        }));
    }

    private List<Stmt> call(Routine routine) {
        List<Expr> arguments = new ArrayList<>();
        for (Variable parameter : routine.parameters())
            arguments.add(registers.argument(arguments.size(), parameter.type()));
        Expr call = new Expr.Call(routine, arguments);
        return List.of(new Stmt.Assign(at, registers.result(call.type()), call));
    }

    /** Gives a value its own variable if the next statement replaces it, so that the loop need not carry it. */
    private static List<Stmt> withShortLives(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>(code);
        for (int i = 1; i < out.size(); i++) {
            if (out.get(i - 1) instanceof Stmt.Assign first
                    && out.get(i) instanceof Stmt.Assign next
                    && first.variable() == next.variable()) {
                Variable own =
                        new Variable(first.variable().name(), first.variable().type());
                out.set(i - 1, new Stmt.Declare(first.at(), own, first.value()));
                out.set(i, Code.mapOperands(next, value -> value.map(part -> part == first.variable() ? own : part)));
            }
        }
        return out;
    }

    private static Expr is(Expr value, int number) {
        return Exprs.of(Op.EQUAL, value, Constant.of(number));
    }
}
