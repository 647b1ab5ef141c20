package dev.kernelsmith.processor.lower;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.Parts;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Has one workgroup run a box of the {@linkplain Parts tiles} that would otherwise have a workgroup each. */
final class TileLoop {
    private TileLoop() {}

    /** @param exit where the code goes when it has finished its tile */
    static List<Stmt> around(List<Stmt> code, Label exit, Signature signature, WorkgroupSize workgroup) {
        Location at = signature.at();
        Label next = new Label("next_tile");
        Map<Axis, Variable> tiles = new EnumMap<>(Axis.class);
        Map<Expr, Expr> ids = new HashMap<>();
        Steps pass = new Steps(at);
        for (Axis axis : signature.axes()) {
            Variable tile = new Variable("tile", Type.INT);
            Expr first = Exprs.multiply(tile, Constant.of(workgroup.along(axis)));
            tiles.put(axis, tile);
            ids.put(new Input.Id(IdKind.WORKGROUP_ID, axis), tile);
            Expr id = new Input.Id(IdKind.GLOBAL_ID, axis);
            if (Code.contains(code, statement -> Code.evaluates(statement, id::equals)))
                ids.put(id, pass.declare("id", Exprs.add(first, new Input.Id(IdKind.LOCAL_ID, axis))));
        }
        List<Stmt> body = Code.rewriteExprs(
                Code.retarget(code, exit, next),
                part -> part instanceof Input.Id ? ids.getOrDefault(part, part) : part);
        List<Stmt> nest = Code.concat(pass.code(), Code.block(at, next, body));
        for (Map.Entry<Axis, Variable> tile : tiles.entrySet()) nest = along(at, tile.getKey(), tile.getValue(), nest);
        return nest;
    }

    /** {@return the number of this workgroup among the launch's} */
    static Expr group(Signature signature) {
        Expr rows = Exprs.multiply(id(signature, Axis.Z), Reduction.word(Parts.Word.GROUPS_Y));
        Expr row = Exprs.add(id(signature, Axis.Y), rows);
        return Exprs.add(id(signature, Axis.X), Exprs.multiply(row, Reduction.word(Parts.Word.GROUPS_X)));
    }

    private static Expr id(Signature signature, Axis axis) {
        return signature.axes().contains(axis) ? new Input.Id(IdKind.WORKGROUP_ID, axis) : Constant.ZERO;
    }

    private static List<Stmt> along(Location at, Axis axis, Variable tile, List<Stmt> body) {
        Expr passes = Reduction.word(Parts.Word.valueOf("PASSES_" + axis));
        Expr tiles = Reduction.word(Parts.Word.valueOf("TILES_" + axis));
        Steps steps = new Steps(at);
        steps.declare(tile, Exprs.multiply(new Input.Id(IdKind.WORKGROUP_ID, axis), passes));
        Expr end = steps.declare("end", Exprs.add(tile, Exprs.of(Op.MIN, passes, Exprs.subtract(tiles, tile))));
        Label done = new Label("tiles");
        List<Stmt> step = List.of(
                new Stmt.Assign(at, tile, Exprs.add(tile, 1)),
                Code.breakIf(at, Exprs.of(Op.GREATER_OR_EQUAL, tile, end), done));
        steps.add(new Stmt.Loop(at, done, Code.concat(body, step)));
        return steps.code();
    }
}
