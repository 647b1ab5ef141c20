package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code String.format} with a constant format. The host converts the values when it makes the message. */
public final class Formats {
    private static final Pattern SPECIFIER =
            Pattern.compile("%(?:([1-9]\\d?)\\$)?([-#+ 0,(]*\\d*(?:\\.\\d+)?[a-zA-Z%])|%");

    private Formats() {}

    public static boolean has(JavaMethod method) {
        return method.owner().equals(String.class.getName()) && method.name().equals("format");
    }

    /** @param given the values, or the one array in which compiled code has put them */
    public static Value.Text apply(Value pattern, List<Value> given, Location at) {
        if (!(pattern instanceof Value.Text constant) || !constant.isConstant()) throw Problem.STRING.at(at);
        List<Value> values =
                given.size() == 1 && given.get(0) instanceof Value.Arguments array ? array.elements() : given;
        String format = constant.pieces().get(0);
        Value.Text text = Value.Text.of("");
        int end = 0;
        int next = 0;
        for (Matcher found = SPECIFIER.matcher(format); found.find(); end = found.end()) {
            text = text.between("", format.substring(end, found.start()));
            String conversion = "%" + Objects.requireNonNullElse(found.group(2), "");
            if (conversion.equals("%%") || conversion.equals("%n")) {
                text = text.between("", conversion.equals("%%") ? "%" : "\n");
                continue;
            }
            int position = found.group(1) == null ? next++ : Integer.parseInt(found.group(1)) - 1;
            if (position >= values.size()) throw Problem.PRINT.at(at, "the format has no value for " + found.group());
            text = text.followedBy(convert(conversion, values.get(position), at));
        }
        return text.between("", format.substring(end));
    }

    private static Value.Text convert(String conversion, Value value, Location at) {
        if (conversion.equals("%s")) return Messages.text(value, at);
        Scalar scalar = ValueKinds.scalar(value, at);
        Messages.requireFit(conversion, List.of(scalar), at);
        return Value.Text.of(scalar, conversion);
    }
}
