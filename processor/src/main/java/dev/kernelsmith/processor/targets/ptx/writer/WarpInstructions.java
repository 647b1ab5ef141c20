package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.lower.WarpCollectives;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import dev.kernelsmith.processor.targets.ptx.values.Computation;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Barriers, and what a warp or a whole workgroup computes together. All of a workgroup reach each of these, but for those
 * that have left, which the hardware counts as there.
 */
record WarpInstructions(
        int invocations, LaunchInputs launch, KnownValues values, Computation computation, TileInstructions tiles) {
    private static final int LANES = WarpCollectives.LANES;

    void barrier() {
        values.out().add(Instruction.of(Instruction.Effect.FENCE, "bar.sync 0"));
    }

    PtxValue collective(Stmt.Collective collective, List<PtxValue> operands) {
        PtxValue value = operands.get(0).rounded();
        if (!collective.subgroup()) return together(Type.BOOLEAN, "bar.red.or.pred #, 0, #", value);
        return switch (collective.op()) {
            case SUM -> reduce(Op.ADD, value);
            case MIN -> reduce(Op.MIN, value);
            case MAX -> reduce(Op.MAX, value);
            case INCLUSIVE_SUM -> scan(Op.ADD, value);
            case EXCLUSIVE_SUM ->
                computation.of(
                        Op.SELECT,
                        hasBelow(1),
                        shuffle("up", scan(Op.ADD, value), values.constant(1)),
                        values.constant(Constant.zero(value.type())));
            case ANY -> together(Type.BOOLEAN, "vote.sync.any.pred #, #, #", value, members());
            case ALL -> together(Type.BOOLEAN, "vote.sync.all.pred #, #, #", value, members());
            case PICK -> shuffle("idx", value, operands.get(1));
            case BALLOT_LOW -> together(Type.INT, "vote.sync.ballot.b32 #, #, #", value, members());
            case BALLOT_HIGH -> values.constant(0);
            case UNANIMOUS -> isUnanimous(value);
            case TILE_START, TILE_LOAD, TILE_LOAD_TURNED, TILE_HALVES, TILE_BFLOAT16, TILE_NEXT ->
                tiles.apply(collective, operands);
        };
    }

    /** If the first lane is not here, its value is undefined, but then the vote lacks it anyway. */
    private PtxValue isUnanimous(PtxValue value) {
        PtxValue here = together(Type.INT, "activemask.b32 #");
        PtxValue first = together(Type.INT, "shfl.sync.idx.b32 #, #, 0, " + (LANES - 1) + ", #", value, here);
        PtxValue agrees = computation.of(Op.EQUAL, value, first);
        return computation.of(Op.EQUAL, together(Type.INT, "vote.sync.ballot.b32 #, #, #", agrees, here), -1);
    }

    private PtxValue reduce(Op op, PtxValue value) {
        // A warp that is not full has no partner for some lanes, but every lane has those below it.
        if (invocations % LANES != 0)
            return shuffle("idx", scan(op, value), inLastWarp(invocations % LANES - 1, LANES - 1));
        PtxValue total = value;
        for (int distance = LANES / 2; distance > 0; distance /= 2)
            total = computation.of(op, total, shuffle("bfly", total, values.constant(distance)));
        return total;
    }

    private PtxValue scan(Op op, PtxValue value) {
        PtxValue total = value;
        for (int distance = 1; distance < Math.min(LANES, invocations); distance *= 2) {
            PtxValue below = shuffle("up", total, values.constant(distance));
            total = computation.of(Op.SELECT, hasBelow(distance), computation.of(op, below, total), total);
        }
        return total;
    }

    private PtxValue hasBelow(int distance) {
        return computation.of(Op.GREATER_OR_EQUAL, launch.value(Input.Place.SUBGROUP_LANE), distance);
    }

    private PtxValue shuffle(String mode, PtxValue value, PtxValue lane) {
        String pattern = "shfl.sync." + mode + ".b32 #, #, #, " + (mode.equals("up") ? 0 : LANES - 1) + ", #";
        List<PtxValue> words = new ArrayList<>();
        for (PtxValue word : values.words(value)) words.add(together(Type.INT, pattern, word, lane, members()));
        return values.join(value.type(), words);
    }

    /** {@return a bit for each lane that the warp has} */
    private PtxValue members() {
        return invocations % LANES == 0 ? values.constant(-1) : inLastWarp((1 << (invocations % LANES)) - 1, -1);
    }

    private PtxValue inLastWarp(int there, int elsewhere) {
        PtxValue isLast = computation.of(Op.EQUAL, launch.value(Input.Place.SUBGROUP_ID), invocations / LANES);
        return computation.of(Op.SELECT, isLast, values.constant(there), values.constant(elsewhere));
    }

    private PtxValue together(Type type, String pattern, PtxValue... operands) {
        Token result = values.out().register(type);
        Token[] sources = Stream.of(operands).map(PtxValue::token).toArray(Token[]::new);
        values.out().add(Instruction.setting(result, Instruction.Effect.FENCE, pattern, sources));
        return values.in(result, type);
    }
}
