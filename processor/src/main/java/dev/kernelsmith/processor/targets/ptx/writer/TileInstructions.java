package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The loads and multiplications of tensor cores. */
final class TileInstructions {
    private static final String FOUR = "{#, #, #, #}";

    private final KnownValues values;
    private final Addresses addresses;

    /** For each result of an instruction but its last, the next one. */
    private final Map<Token, Token> following = new HashMap<>();

    TileInstructions(KnownValues values, Addresses addresses) {
        this.values = values;
        this.addresses = addresses;
    }

    PtxValue apply(Stmt.Collective step, List<PtxValue> operands) {
        Type type = step.variable().type();
        GroupOp op = step.op();
        if (op == GroupOp.TILE_START) return leaveUnlessWhole();
        if (op == GroupOp.TILE_NEXT)
            return values.in(
                    Objects.requireNonNull(following.get(operands.get(0).token())), type);
        if (step.operands().get(0) instanceof Input.TileArray tile)
            return load(tile.array(), operands.get(1), op == GroupOp.TILE_LOAD_TURNED);
        String format = op == GroupOp.TILE_BFLOAT16 ? ".bf16" : ".f16";
        return fourResults(
                type,
                "mma.sync.aligned.m16n8k16.row.col.f32" + format + format + ".f32 " + FOUR + ", " + FOUR + ", {#, #}, "
                        + FOUR,
                operands.stream().map(values::inRegister).toList());
    }

    /** A lane that has faulted has left, and what these instructions do without it is undefined. So its warp leaves too. */
    private PtxValue leaveUnlessWhole() {
        Token always = values.out().compute(Type.BOOLEAN, "setp.eq.s32", Token.of("0"), Token.of("0"));
        Token here = values.out().register(Type.INT);
        values.out().add(Instruction.setting(here, Instruction.Effect.FENCE, "vote.sync.ballot.b32 #, #, -1", always));
        Token isWhole = values.out().compute(Type.BOOLEAN, "setp.eq.s32", here, Token.of("-1"));
        values.out().add(Instruction.of(Instruction.Effect.BRANCH, "@!# exit", isWhole));
        return values.in(isWhole, Type.BOOLEAN);
    }

    private PtxValue load(Array array, PtxValue index, boolean turned) {
        Addresses.Address row = addresses.of(array, 0, index, true);
        String opcode = "ldmatrix.sync.aligned.m8n8.x4" + (turned ? ".trans" : "") + ".shared.b16 ";
        return fourResults(Type.INT, opcode + FOUR + ", [#+" + row.offset() + "]", List.of(row.register()));
    }

    private PtxValue fourResults(Type type, String pattern, List<Token> sources) {
        List<Token> results =
                Stream.generate(() -> values.out().register(type)).limit(4).toList();
        for (int i = 1; i < results.size(); i++) following.put(results.get(i - 1), results.get(i));
        values.out().add(new Instruction(Instruction.Effect.FENCE, pattern, results, sources, null));
        return values.in(results.get(0), type);
    }
}
