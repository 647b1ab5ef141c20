package dev.kernelsmith.processor.front.calls;

import static dev.kernelsmith.processor.front.calls.TileLayout.SIDE;
import static dev.kernelsmith.processor.front.calls.TileLayout.laneBits;
import static dev.kernelsmith.processor.front.calls.TileLayout.times;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.MathLibrary;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One call that adds {@code a * b} to the sums, in both of its forms. Once the shapes fit, no index can be outside its array. */
record TileProduct(TileLayout layout, Matrix a, Matrix b, Matrix sums, boolean isBFloat16, String call, Location at) {
    /** The depth of one step on tensor cores. */
    private static final int STEP = 16;

    /** Two dimensions of an array. */
    record Matrix(Array array, Expr start, int rows, int rowLength) {
        Expr index(Expr row, Expr column) {
            return Exprs.add(start, Exprs.add(times(row, rowLength), column));
        }
    }

    void checkShapes() {
        require(
                sums.rows() > 0 && sums.rows() % 2 == 0 && sums.rowLength() > 0 && sums.rowLength() % 4 == 0,
                "sums whose lengths are positive multiples of 2 and of 4, and these are %d by %d",
                sums.rows(),
                sums.rowLength());
        int rows = SIDE * sums.rows() * layout.warpsDown();
        int columns = SIDE * sums.rowLength() / 2 * layout.warpsAcross();
        String tile = "With this workgroup and these sums, the tile has " + rows + " rows and " + columns + " columns";
        require(a.rows() == rows, "%d rows in `a`, and it has %d. %s", rows, a.rows(), tile);
        require(b.rows() % STEP == 0, "a multiple of %d rows in `b`, and it has %d", STEP, b.rows());
        require(
                a.rowLength() >= b.rows() && a.rowLength() % SIDE == 0,
                "rows of `a` whose length is a multiple of 8 and at least the %d rows of `b`, and it is %d",
                b.rows(),
                a.rowLength());
        require(
                b.rowLength() >= columns && b.rowLength() % SIDE == 0,
                "rows of `b` whose length is a multiple of 8 and at least %d, and it is %d. %s",
                columns,
                b.rowLength(),
                tile);
    }

    private void require(boolean holds, String need, Object... details) {
        if (!holds) throw Problem.MATRIX_TILE.at(at, call, String.format(Locale.ROOT, need, details));
    }

    void byArithmetic(Emitter emitter, MathLibrary library) {
        Expr firstOfA = emitter.declare(at, "from_a", a.index(layout.row(Constant.ZERO), Constant.ZERO));
        Expr firstOfB = emitter.declare(at, "from_b", b.index(Constant.ZERO, layout.column(Constant.ZERO)));
        Variable k = emitter.declare(at, "k", Constant.ZERO);
        Label end = new Label("depth", Label.Kind.ROLLED);
        emitter.add(new Stmt.Loop(at, end, emitter.collect(() -> {
            emitter.add(Code.breakIf(at, Exprs.of(Op.GREATER_OR_EQUAL, k, Constant.of(b.rows())), end));
            List<Expr> fromB = new ArrayList<>();
            for (int j = 0; j < sums.rowLength(); j++) {
                Expr rowOfB = Exprs.add(firstOfB, times(k, b.rowLength()));
                fromB.add(element(emitter, library, b, Exprs.add(rowOfB, j / 2 * SIDE * layout.warpsAcross() + j % 2)));
            }
            for (int i = 0; i < sums.rows(); i++) {
                int down = i * SIDE * layout.warpsDown() * a.rowLength();
                Expr fromA = element(emitter, library, a, Exprs.add(Exprs.add(firstOfA, k), down));
                for (int j = 0; j < sums.rowLength(); j++)
                    setSum(emitter, i, j, Exprs.add(sum(i, j), Exprs.multiply(fromA, fromB.get(j))));
            }
            emitter.add(new Stmt.Assign(at, k, Exprs.add(k, 1)));
        })));
    }

    private Expr element(Emitter emitter, MathLibrary library, Matrix factor, Expr index) {
        Expr bits = emitter.declare(at, "bits", new Expr.Load(factor.array(), index, true));
        String format = isBFloat16 ? "floats.BFloats" : "floats.Halves";
        Scalar value = library.require(emitter, format, "toFloat", List.of(new Scalar(Type.SHORT, bits)), at);
        return emitter.declare(at, factor.array().name(), value.expr());
    }

    void onTensorCores(Emitter emitter) {
        together(emitter, GroupOp.TILE_START, Type.BOOLEAN, List.of(a.start(), b.start()));
        // Each lane names one row of one of the four squares that a load takes.
        Expr rowOfA = Exprs.add(layout.top(laneBits(3, 1)), laneBits(0, 3));
        Expr firstOfA = emitter.declare(at, "from_a", a.index(rowOfA, times(laneBits(4, 1), SIDE)));
        Expr firstOfB = emitter.declare(at, "from_b", b.index(laneBits(0, 4), layout.left(laneBits(4, 1))));
        for (int k = 0; k < b.rows(); k += STEP) {
            List<Expr> fromB = new ArrayList<>();
            for (int j = 0; j < sums.rowLength(); j += 4) {
                int further = k * b.rowLength() + j / 2 * SIDE * layout.warpsAcross();
                fromB.addAll(load(emitter, GroupOp.TILE_LOAD_TURNED, b, Exprs.add(firstOfB, further)));
            }
            for (int i = 0; i < sums.rows(); i += 2) {
                int further = i * SIDE * layout.warpsDown() * a.rowLength() + k;
                List<Expr> fromA = load(emitter, GroupOp.TILE_LOAD, a, Exprs.add(firstOfA, further));
                for (int j = 0; j < sums.rowLength(); j += 2) multiply(emitter, fromA, fromB.subList(j, j + 2), i, j);
            }
        }
    }

    private List<Expr> load(Emitter emitter, GroupOp op, Matrix factor, Expr index) {
        return fourResults(emitter, op, Type.INT, List.of(new Input.TileArray(factor.array()), index));
    }

    private void multiply(Emitter emitter, List<Expr> fromA, List<Expr> fromB, int i, int j) {
        List<Expr> operands = new ArrayList<>(fromA);
        operands.addAll(fromB);
        for (int e = 0; e < 4; e++) operands.add(sum(i + e / 2, j + e % 2));
        List<Expr> results =
                fourResults(emitter, isBFloat16 ? GroupOp.TILE_BFLOAT16 : GroupOp.TILE_HALVES, Type.FLOAT, operands);
        for (int e = 0; e < 4; e++) setSum(emitter, i + e / 2, j + e % 2, results.get(e));
    }

    private List<Expr> fourResults(Emitter emitter, GroupOp op, Type type, List<Expr> operands) {
        List<Expr> results = new ArrayList<>(List.of(together(emitter, op, type, operands)));
        while (results.size() < 4)
            results.add(together(emitter, GroupOp.TILE_NEXT, type, List.of(results.get(results.size() - 1))));
        return results;
    }

    private Expr together(Emitter emitter, GroupOp op, Type type, List<Expr> operands) {
        Variable result = new Variable("tile", type);
        emitter.add(new Stmt.Collective(at, result, call, true, op, operands));
        return result;
    }

    private Expr sum(int i, int j) {
        return new Expr.Load(sums.array(), sums.index(Constant.of(i), Constant.of(j)), true);
    }

    private void setSum(Emitter emitter, int i, int j, Expr value) {
        emitter.add(new Stmt.Store(at, sums.array(), sums.index(Constant.of(i), Constant.of(j)), value, true));
    }
}
