package dev.kernelsmith.processor.front.emit;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;

/** Insists that a value is of the kind that its use needs. */
public final class ValueKinds {
    private ValueKinds() {}

    public static Scalar scalar(Value value, Location at) {
        if (value instanceof Scalar scalar) return scalar;
        if (value instanceof Value.Text) throw Problem.STRING.at(at);
        if (value instanceof Value.View) throw unstorable(value.javaType(), at);
        throw mismatch(value, "a primitive", at);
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
        throw value instanceof Value.Arguments ? unavailable(value.javaType(), at) : mismatch(value, "an array", at);
    }

    public static CompileError mismatch(Value value, Object expected, Location at) {
        return Problem.INVALID_JAVA.at(at, "found " + value.javaType() + " where " + expected + " is needed");
    }

    public static CompileError unavailable(JavaType type, Location at) {
        if (type.innermost().isMissing()) return missingClass(type.innermost().toString(), at);
        if (type.equals(JavaType.Named.NULL)) return nullLiteral(at);
        return type.equals(JavaType.Named.STRING) ? Problem.STRING.at(at) : Problem.TYPE.at(at, type);
    }

    /** Another processor may yet generate the class. */
    public static CompileError missingClass(String name, Location at) {
        return Problem.INVALID_JAVA
                .at(at, "cannot find symbol `" + name + "`. Import it, or correct its name")
                .untilGenerated();
    }

    /** {@return the error for a value that would have to be chosen or kept at run time, and cannot be} */
    public static CompileError unstorable(JavaType type, Location at) {
        if (type instanceof JavaType.Named) return unavailable(type, at);
        if (type instanceof JavaType.Interface) {
            return Problem.CONSTRUCT.at(
                    at,
                    "a choice, array or field of " + type + ", as each value's class must be known at build time",
                    "Use one record, with an enum that tells the kinds apart");
        }
        if (type instanceof JavaType.ArrayOf)
            return Problem.ARRAY_REFERENCE.at(
                    at, "store an array, or choose one in this way", "Keep it in a local variable");
        return Problem.CONSTRUCT.at(
                at,
                "a choice, array or field of " + type + ", which must be known at build time",
                "Pass it straight to a helper, or keep it in a local variable that never changes");
    }

    public static CompileError differentClasses(Location at) {
        return Problem.CONSTRUCT.at(
                at,
                "a choice between values of different classes",
                "Choose between what their methods give, or use an enum");
    }

    public static CompileError sharedRow(Location at) {
        return Problem.ARRAY_REFERENCE.at(at, "make one array a row of another", "List the row's elements in braces");
    }

    public static CompileError localAtomic(Location at) {
        return Problem.CONSTRUCT.at(
                at, "an atomic operation on a local array", "No other invocation sees it, so update it plainly");
    }

    public static CompileError ragged(Location at) {
        return Problem.CONSTRUCT.at(at, "an array with rows of different lengths", "Fill up the shorter rows");
    }

    /** The overshoot guard would skip the pattern, though the call may need its variables. */
    public static CompileError patternInGuardedStore(Location at) {
        return Problem.CONSTRUCT.at(
                at, "a store with both a pattern and a barrier or collective", "Assign the value to a variable first");
    }

    public static CompileError unreadableField(Location at) {
        return Problem.CONSTRUCT.at(
                at,
                "a field of a local record or of an enum constant's body, unless it is a constant",
                "Declare it in the enclosing class");
    }

    public static CompileError synchronizedCall(Location at) {
        return Problem.CONSTRUCT.at(at, "a call of a synchronized method", "Use Atomics or Workgroup.barrier()");
    }

    public static void requireNoNull(List<Value> values, Location at) {
        if (values.stream().anyMatch(Value.Null.class::isInstance)) throw nullLiteral(at);
    }

    public static CompileError nullLiteral(Location at) {
        return Problem.CONSTRUCT.at(
                at,
                "null, except as the argument of a helper that neither stores nor returns it",
                "Use a flag or an empty array to say that something is absent");
    }

    public static CompileError classless(Value value, JavaType type, Location at) {
        return Problem.CONSTRUCT.at(
                at,
                "a test of whether a " + value.javaType() + " is a " + type,
                "Only records and enums have a class on a GPU");
    }

    /** Faults where Java would throw, which may be under a condition that never holds. {@return a stand-in} */
    public static Value failedCast(Emitter emitter, Value value, JavaType type, Location at) {
        emitter.require(at, Constant.FALSE, value.exact().javaType() + " cannot be cast to " + type);
        return zero(type, at);
    }

    /** {@return the value of a data type that is all zeros} */
    public static Value zero(JavaType type, Location at) {
        if (!type.isData()) throw unstorable(type, at);
        return type.assemble(
                type.leaves().stream().map(leaf -> Constant.zero(leaf.type())).iterator());
    }
}
