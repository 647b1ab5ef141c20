package dev.kernelsmith.processor.pipeline;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.List;

/** Keeps one of the two forms in which each product of {@code MatrixTile} is translated. */
final class TileForms {
    private TileForms() {}

    static boolean areIn(Routine code) {
        return Code.contains(code.body(), TileForms::isChoice);
    }

    static Routine choose(Routine code, boolean tensorCores) {
        if (!areIn(code)) return code;
        return code.with(Code.rewrite(
                code.body(),
                statement -> isChoice(statement) ? statement.bodies().get(tensorCores ? 0 : 1) : List.of(statement)));
    }

    private static boolean isChoice(Stmt statement) {
        return statement instanceof Stmt.If choice && choice.condition() instanceof Input.TensorCores;
    }
}
