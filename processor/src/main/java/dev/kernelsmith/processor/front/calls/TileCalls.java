package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.MathLibrary;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayReferences;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.List;

/** The methods of {@code MatrixTile}. A product is translated both for tensor cores and without, and a target chooses later. */
public record TileCalls(Emitter emitter, MathLibrary library, ArrayReferences references, WorkgroupSize workgroup) {
    Value call(JavaMethod method, List<Value> arguments, Location at) {
        String call = method.shortName();
        if (workgroup.x() % TileLayout.WARP != 0) {
            throw Problem.MATRIX_TILE.at(
                    at, call, "a workgroup whose size along X is a multiple of 32, and this one's is " + workgroup.x());
        }
        TileLayout layout = new TileLayout(workgroup);
        if (arguments.get(0) instanceof Scalar index) {
            Expr which = emitter.reusable(at, "index", index.expr());
            return Scalar.of(emitter.snapshot(
                    at, method.name(), method.name().equals("row") ? layout.row(which) : layout.column(which)));
        }
        TileProduct product = new TileProduct(
                layout,
                matrix(call, "a", arguments.get(0), Array.Space.SHARED, at),
                matrix(call, "b", arguments.get(1), Array.Space.SHARED, at),
                matrix(call, "sums", arguments.get(2), Array.Space.LOCAL, at),
                method.name().equals("addBFloat16"),
                call,
                at);
        product.checkShapes();
        emitter.add(new Stmt.If(
                at,
                new Input.TensorCores(),
                emitter.collect(() -> product.onTensorCores(emitter)),
                emitter.collect(() -> product.byArithmetic(emitter, library))));
        return Value.None.VOID;
    }

    private TileProduct.Matrix matrix(String call, String role, Value argument, Array.Space space, Location at) {
        Value.View view = ValueKinds.array(argument, at);
        if (references.isPlaceholder(view.array())) {
            throw Problem.MATRIX_TILE.at(
                    at,
                    call,
                    "`" + role + "` to be one array, and not a choice of several. To alternate between matrices,"
                            + " index an array of three dimensions");
        }
        if (view.array().space() != space
                || !(view.shape().get(0) instanceof Constant rows)
                || !(view.shape().get(1) instanceof Constant rowLength)) {
            String kind = space == Array.Space.SHARED ? "a @Shared" : "a local";
            throw Problem.MATRIX_TILE.at(
                    at,
                    call,
                    kind + " array as `" + role + "`, and " + view.array().name() + " is none");
        }
        return new TileProduct.Matrix(
                view.array(), emitter.snapshot(at, "start", view.offset()), rows.intValue(), rowLength.intValue());
    }
}
