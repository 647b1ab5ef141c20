package dev.kernelsmith.processor.lower;

import dev.kernelsmith.format.Parts;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.AtomicOp;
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
 * threads, and one workgroup the {@link Parts} of all. Which workgroup that is does not change the order.
 */
public final class Results {
    private static final Expr LOCAL = Input.Place.LOCAL_INDEX;
    private static final Expr IS_FIRST = Exprs.of(Op.EQUAL, LOCAL, Constant.ZERO);
    private static final Expr GROUPS = Reduction.word(Parts.Word.GROUPS);
    private static final Expr IS_ALONE = Exprs.of(Op.EQUAL, GROUPS, Constant.ONE);

    private final Signature signature;
    private final Location at;
    private final Reduction reduction;
    private final WorkgroupSize workgroup;
    private final Combination combination;
    private final List<Variable> total;

    private Results(Signature signature, Reduction reduction, WorkgroupSize workgroup, Combination combination) {
        this.signature = signature;
        this.reduction = reduction;
        this.workgroup = workgroup;
        this.combination = combination;
        at = signature.at();
        total = combination.empty().stream()
                .map(primitive -> new Variable("total", primitive.type()))
                .toList();
    }

    /**
     * @param combiner the optimised method of {@code reduceBy}, if there is one
     * @param checksLeave whether nothing may run that relies on a check which has failed
     * @param hasFences whether a workgroup can see what another of the same dispatch has stored
     */
    public static List<Stmt> combine(
            Routine code, @Nullable Routine combiner, TranslatedKernel kernel, boolean checksLeave, boolean hasFences) {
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
        return hasFences ? results.inOneDispatch(own, code.exit()) : results.inTwoDispatches(own);
    }

    /**
     * {@return the code with a break after each check that fails} The thread must not end there, or its workgroup might not be
     * counted as finished, and the count would be wrong in all later launches.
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

    private List<Stmt> inOneDispatch(List<Stmt> own, Label exit) {
        Steps steps = start();
        own.forEach(steps::add);
        combination.addAcrossWorkgroup(steps, total);
        steps.when(Exprs.not(IS_ALONE), several -> {
            Variable isLast = several.declare("is_last", Constant.FALSE);
            several.when(IS_FIRST, first -> {
                storePart(first);
                // An atomic operation on a scratch buffer is also a fence, in both directions.
                Variable earlier = new Variable("earlier", Type.INT);
                List<Expr> operands = List.of(Constant.of(Parts.FINISHED), Constant.ONE);
                first.add(new Stmt.Atomic(at, earlier, AtomicOp.ADD, reduction.parts(), operands, true));
                first.assign(isLast, Exprs.of(Op.EQUAL, earlier, Exprs.add(GROUPS, -1)));
            });
            several.add(Code.breakIf(at, Exprs.not(several.vote(isLast)), exit));
            several.when(IS_FIRST, first -> first.store(reduction.parts(), Constant.of(Parts.FINISHED), Constant.ZERO));
            for (int i = 0; i < total.size(); i++)
                several.assign(total.get(i), combination.empty().get(i));
            addParts(several);
            combination.addAcrossWorkgroup(several, total);
        });
        steps.when(IS_FIRST, this::storeResult);
        return steps.code();
    }

    private List<Stmt> inTwoDispatches(List<Stmt> own) {
        Steps steps = start();
        Expr combines = Exprs.of(Op.NOT_EQUAL, Reduction.word(Parts.Word.COMBINES), Constant.ZERO);
        steps.choose(combines, this::addParts, first -> own.forEach(first::add));
        combination.addAcrossWorkgroup(steps, total);
        steps.when(
                IS_FIRST,
                first -> first.choose(Exprs.of(Op.OR, combines, IS_ALONE), this::storeResult, this::storePart));
        return steps.code();
    }

    private Steps start() {
        Steps steps = new Steps(at);
        for (int i = 0; i < total.size(); i++)
            steps.declare(total.get(i), combination.empty().get(i));
        return steps;
    }

    private void storePart(Steps steps) {
        Expr group = steps.keep("group", TileLoop.group(signature));
        List<Expr> words = words(total);
        for (int i = 0; i < words.size(); i++) steps.store(reduction.parts(), place(group, i), words.get(i));
    }

    private void addParts(Steps steps) {
        int size = workgroup.invocations();
        int atOnce = combination.partsAtOnce();
        Expr rounds = Exprs.of(Op.DIVIDE_UNSIGNED, Exprs.add(GROUPS, size * atOnce - 1), Constant.of(size * atOnce));
        steps.repeat(rounds, (pass, round) -> {
            Expr first = pass.declare("part", Exprs.add(Exprs.multiply(round, Constant.of(size * atOnce)), LOCAL));
            List<List<Expr>> parts = new ArrayList<>();
            for (int i = 0; i < atOnce; i++) parts.add(loadPart(pass, Exprs.add(first, i * size)));
            parts.forEach(part -> combination.add(pass, total, part));
        });
    }

    /** {@return a workgroup's total, or an empty one if the launch has no such workgroup} */
    private List<Expr> loadPart(Steps steps, Expr group) {
        Expr present = steps.declare("present", Exprs.of(Op.MIN, group, Exprs.add(GROUPS, -1)));
        List<Expr> part = new ArrayList<>();
        int next = 0;
        for (Expr empty : combination.empty()) {
            int first = next;
            Expr stored = Words.join(
                    empty.type(), word -> new Expr.Load(reduction.parts(), place(present, first + word), true));
            part.add(steps.declare("other", Exprs.select(Exprs.within(group, GROUPS), stored, empty)));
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

    private static Expr place(Expr group, int word) {
        return Exprs.add(group, Parts.START + word * Parts.MOST);
    }
}
