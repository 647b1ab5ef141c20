package dev.kernelsmith.processor.front.model;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a Java expression stands for while a kernel is translated. */
public sealed interface Value
        permits Scalar,
                Value.Struct,
                Value.EnumValue,
                Value.Upcast,
                Value.View,
                Value.Closure,
                Value.Text,
                Value.Thrown,
                Value.Arguments,
                Value.Null,
                Value.None {
    JavaType javaType();

    /** {@return the run-time parts that may change} */
    default List<Expr> parts() {
        return List.of();
    }

    /** {@return the same value with each of those parts replaced, in order} */
    default Value map(UnaryOperator<Expr> change) {
        return this;
    }

    /** {@return the value with its own class as its type} */
    default Value exact() {
        return this;
    }

    /** {@return whether this is a record or an enum constant} */
    default boolean isInstance() {
        return exact() instanceof Struct || exact() instanceof EnumValue;
    }

    /** {@return the value as one of the type, which is its own or a supertype} */
    default Value as(JavaType type) {
        if (!isInstance()) return this;
        return exact().javaType().equals(type) ? exact() : new Upcast(type, exact());
    }

    /** A record, taken apart. It has no identity, and is never null. */
    record Struct(JavaType.RecordType javaType, List<Value> fields) implements Value {
        public @Nullable Value field(String name) {
            int position = javaType.names().indexOf(name);
            return position < 0 ? null : fields.get(position);
        }

        @Override
        public List<Expr> parts() {
            return fields.stream().flatMap(field -> field.parts().stream()).toList();
        }

        @Override
        public Value map(UnaryOperator<Expr> change) {
            List<Value> changed = new ArrayList<>();
            for (Value field : fields) changed.add(field.map(change));
            return new Struct(javaType, changed);
        }
    }

    /** One of an enum's constants. */
    record EnumValue(JavaType.EnumType javaType, Expr ordinal) implements Value {
        @Override
        public List<Expr> parts() {
            return List.of(ordinal);
        }

        @Override
        public Value map(UnaryOperator<Expr> change) {
            return new EnumValue(javaType, change.apply(ordinal));
        }
    }

    /** A record or enum constant under the type of an interface or {@code Object}, which decides among overloads. */
    record Upcast(JavaType javaType, Value exact) implements Value {
        @Override
        public List<Expr> parts() {
            return exact.parts();
        }

        @Override
        public Value map(UnaryOperator<Expr> change) {
            return new Upcast(javaType, exact.map(change));
        }
    }

    /**
     * An array, or one row of it. Which array a name stands for is always known at build time.
     *
     * @param offset the position of the first element, which never changes
     * @param shape the length of each dimension, outermost first
     * @param pad what a read outside the array gives, if it is no fault
     * @param rowChecks in a row of a padded array, the checks of the outer indices, which only a write must pass
     */
    record View(
            Array array,
            JavaType element,
            Expr offset,
            List<Expr> shape,
            @Nullable Constant pad,
            List<Stmt.Check> rowChecks)
            implements Value {
        /** Stands in a shape for the length of rows that differ. */
        public static final Constant RAGGED = Constant.of(-1);

        public static View whole(Array array, JavaType element, List<? extends Expr> shape, @Nullable Constant pad) {
            return new View(array, element, Constant.ZERO, List.copyOf(shape), pad, List.of());
        }

        public Expr length() {
            return shape.get(0);
        }

        @Override
        public JavaType javaType() {
            JavaType type = element;
            for (int i = 0; i < shape.size(); i++) type = new JavaType.ArrayOf(type);
            return type;
        }
    }

    /** A lambda or method reference. Which one a name stands for is always known at build time. */
    record Closure(JavaType javaType, Body body) implements Value {
        /** Translates a call in place. */
        public interface Body {
            Value call(JavaType.Functional type, List<Value> arguments, Location at);
        }
    }

    /**
     * A string for a message: fixed pieces, with a value between each two.
     *
     * @param conversions how {@link String#format} is to show each value, such as {@code %s}
     * @param isExact false if a piece only stands for text that a GPU cannot make
     */
    record Text(List<String> pieces, List<Scalar> values, List<String> conversions, boolean isExact) implements Value {
        public static Text of(String text) {
            return new Text(List.of(text), List.of(), List.of(), true);
        }

        public static Text of(Scalar value, String conversion) {
            return new Text(List.of("", ""), List.of(value), List.of(conversion), true);
        }

        public Text followedBy(Text next) {
            List<String> joined = new ArrayList<>(pieces);
            joined.add(joined.remove(joined.size() - 1) + next.pieces.get(0));
            joined.addAll(next.pieces.subList(1, next.pieces.size()));
            return new Text(
                    joined,
                    Stream.concat(values.stream(), next.values.stream()).toList(),
                    Stream.concat(conversions.stream(), next.conversions.stream())
                            .toList(),
                    isExact && next.isExact);
        }

        public Text between(String before, String after) {
            return of(before).followedBy(this).followedBy(of(after));
        }

        public Text inexact() {
            return new Text(pieces, values, conversions, false);
        }

        /** {@return whether the build knows all of it} */
        public boolean isConstant() {
            return isExact && values.isEmpty();
        }

        @Override
        public JavaType javaType() {
            return JavaType.Named.STRING;
        }

        @Override
        public List<Expr> parts() {
            return values.stream().map(Scalar::expr).toList();
        }

        @Override
        public Text map(UnaryOperator<Expr> change) {
            return new Text(
                    pieces, values.stream().map(value -> value.map(change)).toList(), conversions, isExact);
        }
    }

    /**
     * An exception, which can only be thrown.
     *
     * @param className its binary name
     * @param detail what follows that in the fault's message
     */
    record Thrown(String className, Text detail) implements Value {
        @Override
        public JavaType javaType() {
            return new JavaType.Named(className);
        }

        @Override
        public List<Expr> parts() {
            return detail.parts();
        }

        @Override
        public Value map(UnaryOperator<Expr> change) {
            return new Thrown(className, detail.map(change));
        }
    }

    /** The {@code Object[]} in which compiled code passes the values for a format. They never change. */
    record Arguments(List<Value> elements) implements Value {
        @Override
        public JavaType javaType() {
            return new JavaType.ArrayOf(JavaType.Named.OBJECT);
        }

        @Override
        public List<Expr> parts() {
            return elements.stream()
                    .flatMap(element -> element.parts().stream())
                    .toList();
        }

        @Override
        public Value map(UnaryOperator<Expr> change) {
            List<Value> changed = new ArrayList<>();
            for (Value element : elements) changed.add(element.map(change));
            return new Arguments(changed);
        }
    }

    /** A literal {@code null} that is passed to a helper. It can be tested and passed on, and following it is a fault. */
    record Null(JavaType javaType) implements Value {
        public static final Null LITERAL = new Null(JavaType.Named.NULL);

        @Override
        public Value as(JavaType type) {
            return new Null(type);
        }
    }

    /** The result of a {@code void} call. */
    enum None implements Value {
        VOID;

        @Override
        public JavaType javaType() {
            return JavaType.Named.VOID;
        }
    }
}
