package dev.kernelsmith.processor.wgsl;

import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Keeps a driver from seeing that two integers are compared in several ways. NVIDIA's merges such tests into a three-way
 * comparison, fails to compile some of those, and takes the device with it.
 */
final class Comparisons {
    /** What a comparison tells of two values, and the operator that leaves one of them as it is in a way of its own. */
    private enum Question {
        IS_LESS("^"),
        IS_GREATER("+"),
        IS_EQUAL("|");

        private final String operator;

        Question(String operator) {
            this.operator = operator;
        }
    }

    private final Map<List<Expr>, Question> firstAsked = new HashMap<>();

    /** {@return the text of the comparison's second operand, disguised if another question has been asked of the two} */
    String second(Expr.Apply comparison, String text) {
        Expr a = comparison.operand(0);
        Expr b = comparison.operand(1);
        if (!a.type().isIntegral()) return text;
        boolean swapped = firstAsked.containsKey(List.of(b, a));
        Question question = switch (comparison.op()) {
            case LESS, GREATER_OR_EQUAL, UNSIGNED_LESS -> swapped ? Question.IS_GREATER : Question.IS_LESS;
            case GREATER, LESS_OR_EQUAL -> swapped ? Question.IS_LESS : Question.IS_GREATER;
            default -> Question.IS_EQUAL;
        };
        if (firstAsked.computeIfAbsent(swapped ? List.of(b, a) : List.of(a, b), pair -> question) == question)
            return text;
        String type = comparison.op() == Op.UNSIGNED_LESS ? Spelling.unsignedType(a.type()) : Spelling.type(a.type());
        return "(" + text + " " + question.operator + " " + type + "(" + Spelling.HIDDEN_ZERO + "))";
    }
}
