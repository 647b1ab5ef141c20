package dev.kernelsmith.processor.lower.size;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Chooses the lists of statements whose many calls of large library routines go through a {@link CallLoop}. A driver
 * inlines every call, and its time grows faster than the code.
 */
public final class SharedCalls {
    /** A smaller routine costs less than the way to it. */
    private static final int SMALLEST_ROUTINE = 100;

    private static final int LARGEST_WRAPPER = 40;

    /** The loop costs some speed, so the copies of a list's routines may have this many operations. */
    private static final int MOST_INLINED = 12_000;

    /** The same where each operation on doubles is such a routine, and where shader compilers are slowest. */
    private static final int MOST_EMULATED = 4_000;

    /** A kernel may call a function of {@code Math} many times, and each takes dozens of those operations. */
    private static final int MOST_EMULATED_IN_LIBRARY = 600;

    private final int mostInlined;

    /** Whether calls in different branches share too. The conditions of a long switch are then tested one by one. */
    private final boolean entersBranches;

    private SharedCalls(int mostInlined, boolean entersBranches) {
        this.mostInlined = mostInlined;
        this.entersBranches = entersBranches;
    }

    /** A loop that follows branches would hide from WGSL that a value which leads to a barrier is uniform. */
    public static List<Stmt> apply(List<Stmt> code, boolean isEmulated) {
        if (!isEmulated) return new SharedCalls(MOST_INLINED, false).share(code);
        if (Code.size(code) <= MOST_EMULATED) return code;
        return new SharedCalls(MOST_EMULATED, !Code.cooperates(code))
                .share(Inliner.inline(code, SharedCalls::isWrapper));
    }

    /** {@return the body of a library routine whose doubles are emulated} Its result must be declared first. */
    static List<Stmt> inLibrary(List<Stmt> code) {
        return new SharedCalls(MOST_EMULATED_IN_LIBRARY, true).share(code);
    }

    static boolean isLarge(Expr expr) {
        return expr instanceof Expr.Call call && call.routine().size() >= SMALLEST_ROUTINE;
    }

    /** {@return whether it does little but call another}, as a difference calls a sum, and a sine what a cosine does */
    private static boolean isWrapper(Routine routine) {
        return Code.contains(
                routine.body(),
                statement -> Code.evaluates(
                        statement,
                        part -> isLarge(part)
                                && routine.size() - ((Expr.Call) part).routine().size() <= LARGEST_WRAPPER));
    }

    private List<Stmt> share(List<Stmt> code) {
        if (Code.size(code) <= mostInlined) return code;
        return repeated(code) > mostInlined
                ? CallLoop.of(code, this::isEntered, this::shareInside)
                : code.stream().map(this::shareInside).toList();
    }

    private Stmt shareInside(Stmt statement) {
        return Code.mapBodies(statement, this::share);
    }

    /** {@return the operations that one loop would save, or 0 if the list cannot have one} */
    private long repeated(List<Stmt> code) {
        Set<Routine> seen = new HashSet<>();
        long repeated = 0;
        boolean hasCooperated = false;
        for (Stmt statement : code) {
            List<Routine> called = calledBy(statement);
            // WGSL could no longer tell that all invocations reach a barrier between two calls.
            if (hasCooperated && !called.isEmpty()) return 0;
            for (Routine routine : called) repeated += seen.add(routine) ? 0 : routine.size();
            hasCooperated |= !seen.isEmpty() && Code.cooperates(List.of(statement));
        }
        return repeated;
    }

    private List<Routine> calledBy(Stmt statement) {
        List<Routine> called = new ArrayList<>();
        for (Expr operand : statement.operands()) {
            operand.forEach(part -> {
                if (isLarge(part)) called.add(((Expr.Call) part).routine());
            });
        }
        called.addAll(calledInside(statement));
        return called;
    }

    private List<Routine> calledInside(Stmt statement) {
        if (!entersBranches || statement instanceof Stmt.Loop) return List.of();
        return statement.bodies().stream()
                .flatMap(List::stream)
                .flatMap(inner -> calledBy(inner).stream())
                .toList();
    }

    private boolean isEntered(Stmt statement) {
        return !calledInside(statement).isEmpty();
    }
}
