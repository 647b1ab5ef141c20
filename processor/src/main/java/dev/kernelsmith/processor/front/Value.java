package dev.kernelsmith.processor.front;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a Java expression stands for while a kernel is translated. */
public sealed interface Value permits Scalar, Value.View, Value.Text, Value.None {
    JavaType javaType();

    /** {@return the run-time parts} */
    List<Expr> parts();

    /** {@return the same value with each run-time part replaced} */
    Value map(UnaryOperator<Expr> change);

    /**
     * An array, or one row of it. Which array a name stands for is always known at build time.
     *
     * @param offset the position of the first element, which never changes
     * @param shape the length of each dimension, outermost first
     * @param pad what a read outside the array gives, if it is no fault
     */
    record View(
            Array array,
            Expr offset,
            List<Expr> shape,
            @Nullable Constant pad) implements Value {
        public static View whole(Array array, List<Integer> shape) {
            return new View(
                    array, Constant.ZERO, shape.stream().<Expr>map(Constant::of).toList(), null);
        }

        public Expr length() {
            return shape.get(0);
        }

        @Override
        public JavaType javaType() {
            JavaType type = new JavaType.Primitive(array.element());
            for (int i = 0; i < shape.size(); i++) type = new JavaType.ArrayOf(type);
            return type;
        }

        @Override
        public List<Expr> parts() {
            return List.of();
        }

        @Override
        public Value map(UnaryOperator<Expr> change) {
            return this;
        }
    }

    /** A string for a message: fixed pieces, with a value between each two. */
    record Text(List<String> pieces, List<Scalar> values) implements Value {
        public static Text of(String text) {
            return new Text(List.of(text), List.of());
        }

        public Text followedBy(Text next) {
            List<String> joined = new ArrayList<>(pieces);
            joined.add(joined.remove(joined.size() - 1) + next.pieces.get(0));
            joined.addAll(next.pieces.subList(1, next.pieces.size()));
            return new Text(
                    joined, Stream.concat(values.stream(), next.values.stream()).toList());
        }

        @Override
        public JavaType javaType() {
            return JavaType.STRING;
        }

        @Override
        public List<Expr> parts() {
            return values.stream().map(Scalar::expr).toList();
        }

        @Override
        public Value map(UnaryOperator<Expr> change) {
            return new Text(
                    pieces, values.stream().map(value -> value.map(change)).toList());
        }
    }

    /** The result of a {@code void} call. */
    enum None implements Value {
        VOID;

        @Override
        public JavaType javaType() {
            return JavaType.VOID;
        }

        @Override
        public List<Expr> parts() {
            return List.of();
        }

        @Override
        public Value map(UnaryOperator<Expr> change) {
            return this;
        }
    }
}
