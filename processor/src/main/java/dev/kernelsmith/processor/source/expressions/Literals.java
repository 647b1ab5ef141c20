package dev.kernelsmith.processor.source.expressions;

import com.github.javaparser.ast.expr.BooleanLiteralExpr;
import com.github.javaparser.ast.expr.CharLiteralExpr;
import com.github.javaparser.ast.expr.IntegerLiteralExpr;
import com.github.javaparser.ast.expr.LiteralExpr;
import com.github.javaparser.ast.expr.LiteralStringValueExpr;
import com.github.javaparser.ast.expr.LongLiteralExpr;
import com.github.javaparser.ast.expr.StringLiteralExpr;
import com.github.javaparser.ast.expr.TextBlockLiteralExpr;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import java.util.Locale;

/** The values of literals, which javac has already found well formed. */
final class Literals {
    private Literals() {}

    static Value value(LiteralExpr literal) {
        if (literal instanceof BooleanLiteralExpr truth) return Scalar.literal(truth.getValue());
        String text = ((LiteralStringValueExpr) literal).getValue();
        if (literal instanceof StringLiteralExpr) return Value.Text.of(text.translateEscapes());
        if (literal instanceof TextBlockLiteralExpr)
            return Value.Text.of(text.stripIndent().translateEscapes());
        if (literal instanceof CharLiteralExpr)
            return Scalar.literal(text.translateEscapes().charAt(0));
        String number = text.replace("_", "").toLowerCase(Locale.ROOT);
        if (literal instanceof IntegerLiteralExpr) return Scalar.literal((int) integer(number));
        if (literal instanceof LongLiteralExpr) return Scalar.literal(integer(number.replace("l", "")));
        return number.endsWith("f") ? Scalar.literal(Float.valueOf(number)) : Scalar.literal(Double.valueOf(number));
    }

    private static long integer(String digits) {
        if (digits.startsWith("0x")) return Long.parseUnsignedLong(digits.substring(2), 16);
        if (digits.startsWith("0b")) return Long.parseUnsignedLong(digits.substring(2), 2);
        return Long.parseUnsignedLong(digits, digits.startsWith("0") ? 8 : 10);
    }
}
