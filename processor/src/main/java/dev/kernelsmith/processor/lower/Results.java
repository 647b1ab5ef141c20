package dev.kernelsmith.processor.lower;

import java.util.stream.IntStream;
import dev.kernelsmith.format.Parts;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.ir.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Combines what a kernel's invocations return. Each thread adds up its own over many tiles, the workgroup those of its
 * threads, and one workgroup the {@link Parts} of all. 
 */
public final class Results {
    private static final Expr LOCAL = Input.Place.LOCAL_INDEX;
    private static final Expr IS_FIRST = Exprs.of(Op.EQUAL, LOCAL, Constant.ZERO);
    private static final Expr GROUPS = Reduction.word(Parts.Word.GROUPS);
    private static final Expr LAST_GROUP = Exprs.add(GROUPS, -1);
    private static final Expr IS_ALONE = Exprs.of(Op.EQUAL, GROUPS, Constant.ONE);

    private final Signature signature;
    private final Location at;
    private final Reduction reduction;
    private final WorkgroupSize workgroup;
    private final Combination combination;
    private final List<Variable> total;
    private final PartBuffer parts;

    private Results(Signature signature, Reduction reduction, WorkgroupSize workgroup, Combination combination) {
        this.signature = signature;
        this.reduction = reduction;
        this.workgroup = workgroup;
        this.combination = combination;
        at = signature.at();
        total = combination.empty().stream()
                .map(primitive -> new Variable("total", primitive.type()))
                .toList();
        parts = new PartBuffer(at, reduction.parts(), words(total).size());
    }

    /**
     * @param combiner the optimised method of {@code reduceBy}, if there is one
     * @param checksLeave whether nothing may run that relies on a check which has failed
     * @param canWait whether a workgroup may wait for what earlier ones of the same dispatch store
     */
    public static List<Stmt> combine(
            Routine code, @Nullable Routine combiner, TranslatedKernel kernel, boolean checksLeave, boolean canWait) {
        Signature signature = kernel.signature();
        Reduction reduction = Objects.requireNonNull(signature.reduction());
        Combination combination;
        if (combiner == null) {
            combination = new FixedCombination(
                    signature.at(),
                    Objects.requireNonNull(reduction.op()),
                    reduction.types().get(0));
        } else {
            List<Stmt> body = FaultExits.apply(combiner.body(), combiner.exit(), checksLeave);
            boolean goesOn =
                    !checksLeave && Code.contains(Code.concat(code.body(), body), Stmt.Check.class::isInstance);
            combination = new MethodCombination(
                    signature.at(),
                    reduction,
                    combiner.with(checksLeave ? leaving(body, combiner.exit()) : body),
                    kernel.workgroup().invocations(),
                    goesOn ? Exprs.faulted() : Constant.FALSE);
        }
        Results results = new Results(signature, reduction, kernel.workgroup(), combination);
        List<Stmt> own = results.ownTotal(code, checksLeave);
        return canWait ? results.inOneDispatch(own) : results.inTwoDispatches(own);
    }

    /**
     * {@return the code with a break after each check that fails} The thread must not end there, or the last workgroup
     * might wait for its part for ever.
     */
    private static List<Stmt> leaving(List<Stmt> code, Label label) {
        return Code.rewrite(code, statement -> {
            if (!(statement instanceof Stmt.Check check)) return List.of(statement);
            Stmt failure = new Stmt.Check(check.at(), Constant.FALSE, check.site(), check.values());
            return List.of(new Stmt.If(
                    check.at(), Exprs.not(check.holds()), List.of(failure, new Stmt.Break(check.at(), label))));
        });
    }

    private List<Stmt> ownTotal(Routine code, boolean checksLeave) {
        Label stop = new Label("work");
        List<Stmt> adding = reduction.take(checksLeave ? leaving(code.body(), stop) : code.body(), value -> {
            Steps steps = new Steps(at);
            combination.add(steps, total, combination.totalOf(value));
            return steps.code();
        });
        return Code.block(at, stop, TileLoop.around(adding, code.exit(), signature, workgroup));
    }

    /** The last workgroup polls the others' parts. That spares each of them a fence and an atomic count. */
    private List<Stmt> inOneDispatch(List<Stmt> own) {
        Steps steps = start();
        own.forEach(steps::add);
        Expr group = steps.declare("group", TileLoop.group(signature));
        Expr isLast = Exprs.of(Op.EQUAL, group, LAST_GROUP);
        steps.when(isLast, last -> addParts(last, LAST_GROUP, parts::await));
        combination.addAcrossWorkgroup(steps, total);
        steps.when(IS_FIRST, first -> first.choose(isLast, this::storeResult, other -> parts.post(other, group, words(total))));
        return steps.code();
    }

    private List<Stmt> inTwoDispatches(List<Stmt> own) {
        Steps steps = start();
        Expr combines = Exprs.of(Op.NOT_EQUAL, Reduction.word(Parts.Word.COMBINES), Constant.ZERO);
        steps.choose(combines, second -> addParts(second, GROUPS, parts::load), first -> own.forEach(first::add));
        combination.addAcrossWorkgroup(steps, total);
        steps.when(
                IS_FIRST,
                first -> first.choose(Exprs.of(Op.OR, combines, IS_ALONE), this::storeResult, other -> parts.store(other, TileLoop.group(signature), words(total))));
        return steps.code();
    }

    private Steps start() {
        Steps steps = new Steps(at);
        for (int i = 0; i < total.size(); i++)
            steps.declare(total.get(i), combination.empty().get(i));
        return steps;
    }

    /** Adds the parts of the first {@code count} workgroups to the invocations' totals. */
    private void addParts(Steps steps, Expr count, PartBuffer.Reader reader) {
        int size = workgroup.invocations();
        int atOnce = combination.partsAtOnce();
        Expr rounds = Exprs.of(Op.DIVIDE_UNSIGNED, Exprs.add(count, size * atOnce - 1), Constant.of(size * atOnce));
        steps.repeat(rounds, (pass, round) -> {
            Expr first = pass.declare("part", Exprs.add(Exprs.multiply(round, Constant.of(size * atOnce)), LOCAL));
            List<Expr> groups = IntStream.range(0, atOnce).mapToObj(i -> Exprs.add(first, i * size)).toList();
            List<List<Expr>> words = reader.read(pass, groups, count);
            for (int i = 0; i < atOnce; i++)
                combination.add(pass, total, part(pass, words.get(i), Exprs.within(groups.get(i), count)));
        });
    }

    /** {@return a workgroup's total, or an empty one if the launch has no such workgroup} */
    private List<Expr> part(Steps steps, List<Expr> words, Expr exists) {
        List<Expr> part = new ArrayList<>();
        int next = 0;
        for (Expr empty : combination.empty()) {
            int first = next;
            Expr stored = Words.join(empty.type(), word -> words.get(first + word));
            part.add(steps.declare("other", Exprs.select(exists, stored, empty)));
            next += empty.type().words();
        }
        return part;
    }

    private void storeResult(Steps steps) {
        Array result = reduction.result();
        List<? extends Expr> value = combination.valueOf(total);
        List<? extends Expr> flat = result.element() == Type.INT ? words(value) : value;
        for (int i = 0; i < reduction.stride(); i++)
            steps.store(result, Constant.of(i), i < flat.size() ? flat.get(i) : Constant.ZERO);
    }

    private static List<Expr> words(List<? extends Expr> primitives) {
        return primitives.stream()
                .flatMap(primitive -> Words.of(primitive).stream())
                .toList();
    }
}
