package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import java.util.List;

/**
 * Words what goes into an exception. Text that a GPU cannot make is sketched: it shows in angle brackets what the text
 * would be made from.
 */
public final class Sketches {
    private Sketches() {}

    /** {@return the value as an operand of string concatenation, or a sketch of it} */
    public static Value.Text of(Value value) {
        if (value instanceof Value.Text text) return text;
        if (value instanceof Value.Null) return Value.Text.of("null");
        if (value instanceof Scalar scalar) return Messages.text(scalar);
        if (value instanceof Value.Thrown thrown) return thrown.detail().between(thrown.className(), "");
        return bracketed(operand(value));
    }

    /** {@return what stands for a piece of code} */
    public static Value.Text ofCode(String code) {
        return bracketed(Value.Text.of(code));
    }

    /** {@return what stands for the result of a call} */
    public static Value.Text ofCall(String method, List<Value> arguments) {
        return bracketed(list(arguments).between(method + "(", ")"));
    }

    /** {@return an exception whose message a GPU cannot make, with the arguments of its constructor in place of that} */
    public static Value.Thrown ofException(String className, List<Value> arguments) {
        return new Value.Thrown(className, list(arguments).between("(", ")").inexact());
    }

    private static Value.Text bracketed(Value.Text text) {
        return text.between("<", ">").inexact();
    }

    private static Value.Text list(List<Value> values) {
        return values.stream()
                .map(Sketches::operand)
                .reduce((a, b) -> a.between("", ", ").followedBy(b))
                .orElse(Value.Text.of(""));
    }

    private static Value.Text operand(Value given) {
        Value value = given.exact();
        String type = value.javaType().toString().replaceAll(".*\\.", "");
        if (value instanceof Value.Text text) return text.isExact() ? text.between("\"", "\"") : text;
        if (value instanceof Scalar || value instanceof Value.Thrown || value instanceof Value.Null) return of(value);
        if (value instanceof Value.Arguments array) return list(array.elements());
        if (value instanceof Value.Struct record) return list(record.fields()).between(type + "(", ")");
        if (!(value instanceof Value.EnumValue constant)) return Value.Text.of(type);
        return constant.ordinal() instanceof Constant known
                ? Value.Text.of(constant.javaType().constants().get(known.intValue()))
                : of(Scalar.of(constant.ordinal())).between(type + ".values()[", "]");
    }
}
