package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;
import java.util.stream.IntStream;

/** The methods by which a constant string serves as a table of characters. */
public final class StringCalls {
    private final Emitter emitter;
    private final Location at;

    public StringCalls(Emitter emitter, Location at) {
        this.emitter = emitter;
        this.at = at;
    }

    public Value call(Value.Text receiver, String method, List<Value> arguments) {
        if (method.equals("formatted")) return Formats.apply(receiver, arguments, at);
        if (!receiver.isConstant() || !arguments.stream().allMatch(Scalar.class::isInstance))
            throw Problem.STRING.at(at);
        String text = receiver.pieces().get(0);
        return switch (method + arguments.size()) {
            case "length0" -> Scalar.of(Constant.of(text.length()));
            case "charAt1" -> charAt(text, operand(arguments));
            case "indexOf1" -> indexOf(text, operand(arguments));
            default -> throw Problem.STRING.at(at);
        };
    }

    private Value charAt(String text, Expr index) {
        emitter.require(at, Exprs.within(index, Constant.of(text.length())), "the index is out of bounds");
        Expr letter = Constant.ZERO;
        for (int i = 0; i < text.length(); i++) letter = ifEqual(index, i, text.charAt(i), letter);
        return new Scalar(Type.CHAR, letter);
    }

    private Value indexOf(String text, Expr wanted) {
        Expr index = Constant.of(-1);
        for (int key :
                IntStream.concat(text.chars(), text.codePoints()).distinct().toArray())
            index = ifEqual(wanted, key, text.indexOf(key), index);
        return Scalar.of(index);
    }

    /** Unlike an element of a local array, such a choice is uniform if its key is, as it is on the JVM device. */
    private Expr ifEqual(Expr value, int key, int result, Expr otherwise) {
        return emitter.bounded(
                at, Exprs.select(Exprs.of(Op.EQUAL, value, Constant.of(key)), Constant.of(result), otherwise));
    }

    private Expr operand(List<Value> arguments) {
        return emitter.snapshot(at, "key", ValueKinds.index(arguments.get(0), at));
    }
}
