package dev.kernelsmith.processor.lower.size;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.RoutineSource;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.lower.WideOperations;
import java.util.List;

/**
 * Shrinks a library function whose doubles are emulated. Inlined as it stands, it would have dozens of copies of each
 * operation. So its helpers are written into it, its sums and products become {@code fma}, and all share one call of that.
 */
public final class FlatFunctions {
    /** A function of a few operations is better left as it is. */
    private static final int SMALLEST = 2_000;

    private final Routine fma;

    private FlatFunctions(RoutineSource library) {
        fma = library.routine("emulation.SoftFma.fma");
    }

    public static List<Stmt> apply(Routine function, RoutineSource library) {
        if (!becomesLoop(function)) return function.body();
        // The result must keep its name, which a variable that is declared between two calls may not.
        List<Stmt> flat = Code.rewriteExprs(
                Inliner.inline(Inliner.withResultFirst(function), FlatFunctions::isHelper),
                new FlatFunctions(library)::fused);
        // The loop's variables start with values that need emulating.
        return WideOperations.emulate(SharedCalls.inLibrary(flat), library);
    }

    /** No function of a target with its own doubles is so large. */
    static boolean becomesLoop(Routine function) {
        return function.size() >= SMALLEST && isHelper(function);
    }

    private static boolean isHelper(Routine routine) {
        return !WideOperations.isOperation(routine)
                && Code.contains(routine.body(), statement -> Code.evaluates(statement, SharedCalls::isLarge));
    }

    /** Each form has the same bits as the operation, the sign of a zero included. */
    private Expr fused(Expr expr) {
        if (!(expr instanceof Expr.Call call)) return expr;
        return switch (call.routine().name()) {
            case "SoftDouble.add" -> fma(call.operand(0), bits(1), call.operand(1));
            case "SoftDouble.subtract" -> fma(call.operand(1), bits(-1), call.operand(0));
            case "SoftDouble.multiply" -> fma(call.operand(0), call.operand(1), bits(-0.0));
            default -> call;
        };
    }

    private Expr fma(Expr a, Expr b, Expr c) {
        return new Expr.Call(fma, List.of(a, b, c));
    }

    private static Expr bits(double value) {
        return Constant.integer(Type.LONG, Double.doubleToRawLongBits(value));
    }
}
