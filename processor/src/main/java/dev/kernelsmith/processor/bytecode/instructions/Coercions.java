package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.operators.Conversions;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;
import java.util.stream.IntStream;

/** Moves values between Java's types and the JVM's, which has only {@code int} for booleans and narrow integers. */
public final class Coercions {
    private final Conversions conversions;

    public Coercions(Conversions conversions) {
        this.conversions = conversions;
    }

    /** {@return the value as the JVM computes with it} */
    public static Scalar number(Scalar value) {
        if (value.type() == Type.BOOLEAN) return Scalar.of(Exprs.select(value.expr(), Constant.ONE, Constant.ZERO));
        return value.type() == value.type().computational() ? value : Scalar.of(value.expr());
    }

    /** {@return whether an int or boolean is other than zero} */
    public static Expr truth(Scalar value) {
        return value.type() == Type.BOOLEAN ? value.expr() : Exprs.of(Op.NOT_EQUAL, value.expr(), Constant.ZERO);
    }

    /** {@return the value as one of the type} The JVM has checked that it is one, and a box stands for its content. */
    public Value to(JavaType type, Value value, Location at) {
        if (type.equals(JavaType.Named.VOID)) return Value.None.VOID;
        if (type instanceof JavaType.Functional && value instanceof Value.Closure closure) {
            return new Value.Closure(type, closure.body());
        }
        if (value instanceof Value.Null) return value.as(type);
        if (!(type instanceof JavaType.Primitive primitive)) return value.exact();
        Scalar scalar = ValueKinds.scalar(value, at);
        if (primitive.type() == Type.BOOLEAN) return Scalar.of(truth(scalar));
        return conversions.cast(scalar.type() == Type.BOOLEAN ? number(scalar) : scalar, primitive.type(), at);
    }

    public List<Value> to(List<JavaType> types, List<Value> values, Location at) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> to(types.get(i), values.get(i), at))
                .toList();
    }
}
