package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Limit;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Template;
import java.util.ArrayList;
import java.util.Formatter;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;

/** Printing, assertions and exceptions: the values go to the host, which makes the text. */
public final class Messages {
    private final Emitter emitter;

    public Messages(Emitter emitter) {
        this.emitter = emitter;
    }

    /** {@return the value as an operand of string concatenation} */
    public static Value.Text text(Value value, Location at) {
        if (value instanceof Value.Text text) return text;
        if (!(value instanceof Scalar scalar)) throw unprintable(value, at);
        return text(scalar);
    }

    static Value.Text text(Scalar scalar) {
        return scalar.isConstant() ? Value.Text.of(String.valueOf(scalar.boxed())) : Value.Text.of(scalar, "%s");
    }

    /** Calls a method of {@code System.out}. */
    public void print(String method, List<Value> arguments, Location at) {
        boolean endsLine = method.equals("println");
        if ((method.equals("printf") || method.equals("format")) && !arguments.isEmpty()) {
            printFormatted(arguments.get(0), arguments.subList(1, arguments.size()), at);
        } else if ((endsLine && arguments.size() <= 1) || (method.equals("print") && arguments.size() == 1)) {
            Value.Text text = arguments.isEmpty() ? Value.Text.of("") : text(arguments.get(0), at);
            emitter.add(
                    new Stmt.Print(at, template(format(text) + (endsLine ? "%n" : ""), text.values()), text.parts()));
        } else {
            throw Problem.PRINT.at(at, "of System.out, a kernel can call only print, println, printf and format");
        }
    }

    /** Fails an assertion. */
    public void fail(Value.Text message, Location at) {
        Limit.MESSAGE_WORDS.check(
                message.values().stream()
                        .mapToInt(value -> value.type().words())
                        .sum(),
                at);
        FaultSite site = new FaultSite.Assertion(at.file(), at.line(), template(format(message), message.values()));
        emitter.add(new Stmt.Check(at, Constant.FALSE, site, message.parts()));
    }

    /** Faults with what is thrown. Like a failed assertion, that does not leave the method. */
    public void raise(Value thrown, Location at) {
        Value.Text text = fitted(Sketches.of(thrown));
        boolean isAssertion =
                thrown instanceof Value.Thrown error && error.className().equals(AssertionError.class.getName());
        if (isAssertion) {
            fail(without(text, AssertionError.class.getName()), at);
            return;
        }
        FaultSite site = new FaultSite.Thrown(at.file(), at.line(), template(format(text), text.values()));
        emitter.add(new Stmt.Check(at, Constant.FALSE, site, text.parts()));
    }

    private static Value.Text without(Value.Text text, String className) {
        List<String> pieces = new ArrayList<>(text.pieces());
        pieces.set(0, pieces.get(0).substring(className.length()).replaceFirst("^: ", ""));
        return new Value.Text(pieces, text.values(), text.conversions(), text.isExact());
    }

    /** {@return the text with dots for the values that a fault's record has no room for} */
    private static Value.Text fitted(Value.Text text) {
        Value.Text kept = Value.Text.of(text.pieces().get(0));
        int words = 0;
        for (int i = 0; i < text.values().size(); i++) {
            Scalar value = text.values().get(i);
            words += value.type().words();
            Value.Text shown = Limit.MESSAGE_WORDS.allows(words)
                    ? Value.Text.of(value, text.conversions().get(i))
                    : Value.Text.of("...");
            kept = kept.followedBy(shown.between("", text.pieces().get(i + 1)));
        }
        return kept;
    }

    private void printFormatted(Value pattern, List<Value> arguments, Location at) {
        if (!(pattern instanceof Value.Text text) || !text.isConstant()) {
            throw Problem.PRINT.at(at, "the first argument must be a constant format. Pass the values after it");
        }
        List<Scalar> values = new ArrayList<>();
        for (Value argument : arguments) {
            if (!(argument instanceof Scalar scalar)) throw unprintable(argument, at);
            values.add(scalar);
        }
        String format = text.pieces().get(0);
        requireFit(format, values, at);
        emitter.add(new Stmt.Print(
                at, template(format, values), values.stream().map(Scalar::expr).toList()));
    }

    static void requireFit(String format, List<Scalar> values, Location at) {
        Object[] samples = values.stream()
                .map(value -> new Scalar(value.type(), Constant.zero(value.type())).boxed())
                .toArray();
        try (Formatter trial = new Formatter(Locale.ROOT)) {
            trial.format(format, samples);
        } catch (IllegalFormatException e) {
            throw Problem.PRINT.at(at, "the format does not fit its values (" + e.getMessage() + ")");
        }
    }

    private static String format(Value.Text text) {
        StringBuilder format = new StringBuilder();
        for (int i = 0; i < text.pieces().size(); i++) {
            if (i > 0) format.append(text.conversions().get(i - 1));
            format.append(text.pieces().get(i).replace("%", "%%"));
        }
        return format.toString();
    }

    private static Template template(String format, List<Scalar> values) {
        return new Template(format, values.stream().map(Scalar::type).toList());
    }

    private static CompileError unprintable(Value value, Location at) {
        return Problem.PRINT.at(
                at, "a value of type " + value.javaType() + ". Print primitives, and put fixed text in the format");
    }
}
