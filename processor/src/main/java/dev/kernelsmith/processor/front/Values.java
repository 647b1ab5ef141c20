package dev.kernelsmith.processor.front;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Type;

/** Insists that a value is of the kind that its use needs. */
public final class Values {
    private Values() {}

    public static Scalar scalar(Value value, Location at) {
        if (value instanceof Scalar scalar) return scalar;
        if (value instanceof Value.Text) throw Problem.STRING.at(at);
        if (value instanceof Value.View) {
            throw Problem.ARRAY_REFERENCE.at(at, "compare or choose between arrays", "Work on their elements");
        }
        throw mismatch(value, "a value", at);
    }

    public static Expr condition(Value value, Location at) {
        Scalar scalar = scalar(value, at);
        if (scalar.type() != Type.BOOLEAN) throw mismatch(value, "boolean", at);
        return scalar.expr();
    }

    public static Expr index(Value value, Location at) {
        Scalar scalar = scalar(value, at);
        if (!scalar.type().widensTo(Type.INT)) throw mismatch(value, "int", at);
        return scalar.expr();
    }

    public static Value.View array(Value value, Location at) {
        if (value instanceof Value.View view) return view;
        throw mismatch(value, "an array", at);
    }

    public static CompileError mismatch(Value value, Object expected, Location at) {
        return Problem.INVALID_JAVA.at(at, "found " + value.javaType() + " where " + expected + " is needed");
    }

    public static CompileError unavailable(JavaType type, Location at) {
        return type.equals(JavaType.STRING) ? Problem.STRING.at(at) : Problem.TYPE.at(at, type);
    }
}
