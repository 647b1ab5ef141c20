package dev.kernelsmith.processor.optimise.proof;

import dev.kernelsmith.format.proof.LaunchProof;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.optimise.coarsen.Coarsening;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** A kernel without the checks that the host can make for a whole launch, and the test that the host must make. */
public final class BoundsProof {
    private static final int LARGEST_KERNEL = 5_000;

    /** One check in straight code is not worth more variants. */
    private static final int LEAST_GAIN = 2;

    private final List<Stmt> code;
    private final Claims claims;
    private final List<Input> rowLengths;

    private BoundsProof(List<Stmt> code, Claims claims, List<Input> rowLengths) {
        this.rowLengths = rowLengths;
        this.code = code;
        this.claims = claims;
    }

    /** {@return the proof, if it gains enough} */
    public static Optional<BoundsProof> of(Routine routine, TranslatedKernel kernel) {
        if (routine.size() > LARGEST_KERNEL) return Optional.empty();
        Set<Expr> doubted = new HashSet<>();
        while (true) {
            int before = doubted.size();
            ProofSteps steps = new ProofSteps();
            Claims claims = new Claims(steps, doubted);
            Formulas formulas = new Formulas(steps, kernel);
            boolean streams =
                    !kernel.fixesWorkgroupSize() && Coarsening.streams(routine) && Coarsening.isPossible(routine);
            RowLengths rows = new RowLengths(formulas, streams);
            CheckRemoval removal = new CheckRemoval(routine, formulas, claims, rows);
            List<Stmt> code = removal.apply(new Knowledge(steps));
            if (doubted.size() > before) continue;
            if (removal.gain() < LEAST_GAIN) return Optional.empty();
            return Optional.of(new BoundsProof(code, claims, rows.lengths()));
        }
    }

    public List<Stmt> code() {
        return code;
    }

    /** {@return the inputs for which the code gains if they are multiples of four} */
    public List<Input> rowLengths() {
        return rowLengths;
    }

    /** @param words gives the index of an input among the launch words */
    public List<LaunchProof.Step> steps(ToIntFunction<Input> words) {
        return claims.proof(words);
    }
}
