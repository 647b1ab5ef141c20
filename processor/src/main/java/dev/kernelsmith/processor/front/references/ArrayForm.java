package dev.kernelsmith.processor.front.references;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Layout;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What all the arrays that one variable holds have in common.
 *
 * @param lengths in each dimension, or {@link #ANY}
 * @param space null if they live in different ones
 * @param hasOffset false if all start at the first element of a local array, whose indices can then stay constant
 */
record ArrayForm(
        JavaType element,
        List<Integer> lengths,
        @Nullable Constant pad,
        Array.@Nullable Space space,
        boolean hasOffset) {
    static final int ANY = -1;

    static ArrayForm of(Value.View view, Location at) {
        if (!view.rowChecks().isEmpty())
            throw Problem.ARRAY_REFERENCE.at(at, "choose between the rows of a padded array", "Choose the row's index");
        if (view.shape().contains(Value.View.RAGGED))
            throw Problem.ARRAY_REFERENCE.at(
                    at, "choose between a ragged table and another array", "Choose between their rows");
        Array.Space space = view.array().space();
        return new ArrayForm(
                view.element(),
                view.shape().stream()
                        .map(length -> length instanceof Constant known ? known.intValue() : ANY)
                        .toList(),
                view.pad(),
                space,
                space != Array.Space.LOCAL || !view.offset().equals(Constant.ZERO));
    }

    ArrayForm join(ArrayForm other, Location at) {
        if (!element.equals(other.element) || lengths.size() != other.lengths.size())
            throw ValueKinds.differentClasses(at);
        if (!Objects.equals(pad, other.pad))
            throw Problem.ARRAY_REFERENCE.at(
                    at, "choose between arrays that differ in their @Pad", "Give them the same");
        if (space != other.space && !(element instanceof JavaType.Primitive)) {
            throw Problem.ARRAY_REFERENCE.at(
                    at,
                    "choose between arrays of records or enums, unless all are local, all shared or all neither",
                    "Choose between their elements");
        }
        List<Integer> common = IntStream.range(0, lengths.size())
                .mapToObj(i -> lengths.get(i).equals(other.lengths.get(i)) ? lengths.get(i) : Integer.valueOf(ANY))
                .toList();
        return new ArrayForm(element, common, pad, space == other.space ? space : null, hasOffset || other.hasOffset);
    }

    /** {@return a view with new variables for all that may differ} */
    Value.View placeholder(String name) {
        Type storage = Layout.storage(element);
        Array array = switch (Objects.requireNonNullElse(space, Array.Space.BUFFER)) {
            case BUFFER -> Array.buffer(name, storage);
            case SHARED -> Array.shared(name, storage, 0);
            case LOCAL -> Array.local(name, storage, 0);
        };
        List<Expr> shape = lengths.stream()
                .<Expr>map(length -> length == ANY ? new Variable(name + ".length", Type.INT) : Constant.of(length))
                .toList();
        return new Value.View(
                array,
                element,
                hasOffset ? new Variable(name + ".offset", Type.INT) : Constant.ZERO,
                shape,
                pad,
                List.of());
    }
}
