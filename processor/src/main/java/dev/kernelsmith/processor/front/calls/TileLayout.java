package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;

/** Where an invocation's sums lie in a tile. The warps take squares of 8x8 in turn, both down and across. */
record TileLayout(WorkgroupSize workgroup) {
    static final int WARP = 32;
    static final int SIDE = 8;

    private static final Expr FLAT = Input.Place.LOCAL_INDEX;

    int warpsAcross() {
        return workgroup.x() / WARP;
    }

    int warpsDown() {
        return workgroup.invocations() / workgroup.x();
    }

    Expr row(Expr i) {
        return Exprs.add(top(i), laneBits(2, 3));
    }

    Expr column(Expr j) {
        Expr inSquare = Exprs.add(times(laneBits(0, 2), 2), Exprs.and(j, Constant.ONE));
        return Exprs.add(left(Exprs.of(Op.SHIFT_RIGHT, j, Constant.ONE)), inSquare);
    }

    /** {@return the first row of the warp's squares with this number} */
    Expr top(Expr square) {
        Expr warp = Exprs.of(Op.DIVIDE_UNSIGNED, FLAT, Constant.of(workgroup.x()));
        return times(Exprs.add(times(square, warpsDown()), warp), SIDE);
    }

    /** {@return their first column} */
    Expr left(Expr square) {
        Expr x = Exprs.of(Op.REMAINDER_UNSIGNED, FLAT, Constant.of(workgroup.x()));
        Expr warp = Exprs.of(Op.DIVIDE_UNSIGNED, x, Constant.of(WARP));
        return times(Exprs.add(times(square, warpsAcross()), warp), SIDE);
    }

    /** {@return so many bits of the invocation's place in its warp} */
    static Expr laneBits(int lowest, int count) {
        return Exprs.and(Exprs.of(Op.SHIFT_RIGHT_UNSIGNED, FLAT, Constant.of(lowest)), Constant.of((1 << count) - 1));
    }

    static Expr times(Expr value, int factor) {
        return Exprs.multiply(value, Constant.of(factor));
    }
}
