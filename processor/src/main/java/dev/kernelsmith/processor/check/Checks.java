package dev.kernelsmith.processor.check;

import dev.kernelsmith.format.Feature;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Finding;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Refuses a kernel whose barriers could hang, whose invocations evidently race, or that the guard would garble. */
public final class Checks {
    private static final String ADVICE = "Move the call out from under the condition, or make the condition the same"
            + " everywhere with Workgroup.any, all or broadcast";
    private static final String EXIT_ADVICE =
            "Let every invocation go on, and put the condition around the work instead."
                    + " Invocations past the grid need no early return";
    private static final String BY_RETURNING =
            "For one total, return each invocation's value from a kernel with `@Kernel(reduce = Reduce.SUM)`, MIN, MAX or `reduceBy`. ";

    private final Signature signature;
    private final Uniformity uniformity;
    private final Map<Location.Anchor, Finding> findings = new LinkedHashMap<>();

    private Checks(Signature signature, Uniformity uniformity) {
        this.signature = signature;
        this.uniformity = uniformity;
    }

    /** @throws CompileError with all that is wrong */
    public static void run(TranslatedKernel program, Uniformity uniformity) {
        if (program.returnsValue() && program.seesWorkgroup())
            throw Problem.RETURNS_IN_WORKGROUP.at(program.signature().at());
        Checks checks = new Checks(program.signature(), uniformity);
        Code.forEach(program.body(), checks::examine);
        if (!checks.findings.isEmpty()) throw new CompileError(List.copyOf(checks.findings.values()));
    }

    private void examine(Stmt statement) {
        Uniformity.Facts facts = uniformity.of(statement);
        if (facts == null) return;
        Split split = facts.split();
        if (split != null && statement instanceof Stmt.Barrier) {
            diverges(statement.at(), "this barrier", split);
        } else if (split != null && statement instanceof Stmt.Collective collective) {
            diverges(statement.at(), "this call of " + collective.call(), split);
        } else if (statement instanceof Stmt.Collective collective) {
            boolean isBroadcast = collective.op() == GroupOp.PICK && !collective.subgroup();
            if (isBroadcast && !facts.operands().get(1).isUniform()) {
                add(new Finding(Problem.VARYING_BROADCAST.message(), statement.at()));
            }
            if (collective.op() == GroupOp.TILE_START
                    && !facts.operands().stream().allMatch(Variance::isUniform)) {
                String need =
                        "the same two matrices in every invocation of the workgroup, so choose them by uniform indices";
                add(new Finding(Problem.MATRIX_TILE.message(collective.call(), need), statement.at()));
            }
        } else if (statement instanceof Stmt.Store store && races(store, facts)) {
            add(new Finding(Problem.RACE.message(store.array().name(), raceAdvice(store.array())), store.at()));
        } else if (statement instanceof Stmt.Region region && uniformity.isGuarded(region)) {
            SkipHazards.in(region).forEach(this::add);
        }
    }

    private void diverges(Location at, String call, Split split) {
        Location jump = split.jump();
        String condition = "the condition at " + split.condition();
        boolean isExit = jump != null && !jump.equals(split.condition());
        String cause = isExit ? condition + ", under which some leave at " + jump + "," : condition;
        String message = Problem.DIVERGENT_BARRIER.message(call, cause, isExit ? EXIT_ADVICE : ADVICE);
        String pointer = "This condition can differ between the invocations of a workgroup, so some miss the call at "
                + at + ".";
        add(new Finding(
                message,
                at,
                new Finding("[" + Problem.DIVERGENT_BARRIER.code() + "] " + pointer, split.condition()),
                false));
    }

    private boolean races(Stmt.Store store, Uniformity.Facts facts) {
        boolean severalInvocations =
                !signature.axes().isEmpty() && signature.workgroupSize().invocations() > 1;
        if (!severalInvocations || store.array().space() == Array.Space.LOCAL) return false;
        if (facts.split() != null
                || facts.isConditional()
                || !facts.operands().get(0).isUniform()) return false;
        // A value such as i * 0 + 1 is linear as written, yet the same in every invocation.
        if (store.value().map(part -> part) instanceof Constant) return false;
        return facts.operands().get(1).isLinear()
                || store.value()
                        .contains(part -> part instanceof Expr.Load load
                                && load.array() == store.array()
                                && load.index().equals(store.index()));
    }

    private String raceAdvice(Array array) {
        String type = signature.parameterOf(array).type();
        String element = type.substring(0, type.indexOf('['));
        String row = "[row]".repeat((type.length() - element.length()) / "[]".length() - 1);
        String atomics = "Otherwise use Atomics, such as `Atomics.add(" + array.name() + row + ", index, value)`";
        return BY_RETURNING
                + switch (element) {
                    case "int", "long", "float" -> atomics;
                    case "double" -> atomics + ", which on doubles needs the device feature " + Feature.ATOMICS64;
                    default ->
                        "Atomics cannot update a " + element
                                + "[], so otherwise combine a workgroup's values with Workgroup.sum, min or max";
                };
    }

    private void add(Finding finding) {
        findings.putIfAbsent(finding.location().anchor(), finding);
    }
}
