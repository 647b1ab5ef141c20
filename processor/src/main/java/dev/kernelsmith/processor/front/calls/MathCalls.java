package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.MathLibrary;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Widened;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Serves calls of {@link Math}, the box classes and the conversions of 16-bit floats from the device's library. */
public final class MathCalls {
    private static final Map<String, Class<?>> OWNERS = Stream.<Class<?>>of(
                    Math.class, StrictMath.class, Integer.class, Long.class, Float.class, Double.class)
            .collect(Collectors.toMap(Class::getName, owner -> owner));

    /** The library class for each other class that it has methods of. */
    private static final Map<String, String> STAND_INS = Map.of(
            "java.lang.Boolean",
            "integers.NarrowTypes",
            "java.lang.Byte",
            "integers.NarrowTypes",
            "java.lang.Short",
            "integers.NarrowTypes",
            "java.lang.Character",
            "integers.Characters",
            "java.util.Objects",
            "integers.IndexChecks",
            "dev.kernelsmith.intrinsic.Half",
            "floats.Halves",
            "dev.kernelsmith.intrinsic.BFloat16",
            "floats.BFloats");

    /** On widened floats these give a widened float, or the same boolean. */
    private static final Set<String> EXACT = Set.of(
            "floor",
            "ceil",
            "rint",
            "abs",
            "min",
            "max",
            "signum",
            "copySign",
            "clamp",
            "IEEEremainder",
            "isNaN",
            "isFinite",
            "isInfinite",
            "compare");

    /** These depend on the width of their type, so their float forms are other functions. */
    private static final Set<String> OF_THE_FORMAT = Set.of("ulp", "nextUp", "nextDown", "nextAfter");

    private final Emitter emitter;
    private final MathLibrary library;
    private final boolean exact;

    public MathCalls(Emitter emitter, MathLibrary library, boolean exact) {
        this.exact = exact;
        this.emitter = emitter;
        this.library = library;
    }

    /** {@return the result, or null if the library has no such method} */
    @Nullable
    Scalar call(JavaMethod method, List<Scalar> arguments, Location at) {
        String standIn = STAND_INS.get(method.owner());
        if (standIn != null) {
            Scalar result = method.isStatic() ? library.call(emitter, standIn, method.name(), arguments, at) : null;
            return result != null && result.type() == Type.INT ? notLinear(result) : result;
        }
        Class<?> owner = OWNERS.get(method.owner());
        if (owner == null || arguments.isEmpty() || !(method.result() instanceof JavaType.Primitive result))
            return null;
        Scalar known = evaluate(owner, method.name(), arguments);
        if (known != null) return known;

        String name = method.name();
        Expr direction = name.equals("nextAfter") && result.type() == Type.FLOAT
                ? Widened.asFloat(arguments.get(1).expr())
                : null;
        if (direction != null) return fromLibrary(name, List.of(arguments.get(0), Scalar.of(direction)), at);
        List<Scalar> floats = asFloats(arguments);
        if (floats != null && EXACT.contains(name)) {
            Scalar narrow = fromLibrary(name, floats, at);
            return narrow == null ? null : Scalar.of(Exprs.convert(narrow.expr(), result.type()));
        }
        Scalar wide = fromLibrary(name, arguments, at);
        if (wide != null && wide.type() == Type.INT) return notLinear(wide);
        if (wide == null || floats == null || wide.type() != Type.DOUBLE || OF_THE_FORMAT.contains(name)) return wide;
        Scalar narrow = fromLibrary(name, floats, at);
        return narrow == null ? wide : wide.withAlternate(narrow.expr());
    }

    /** The JVM device does not look into a call, so to the overshoot guard {@code addExact(i, 1)} must be no sum. */
    private static Scalar notLinear(Scalar result) {
        return result.expr() instanceof Expr.Call
                ? result
                : Scalar.of(Exprs.asWritten(Op.OR, result.expr(), Constant.ZERO));
    }

    private @Nullable Scalar fromLibrary(String name, List<Scalar> arguments, Location at) {
        Type type = arguments.get(0).type();
        return library.call(
                emitter,
                exact && name.equals("sqrt") ? MathLibrary.exactClassFor(type) : MathLibrary.classFor(type),
                name,
                arguments,
                at);
    }

    /** {@return the arguments with floats for doubles, if there are doubles and all are only widened floats} */
    private static @Nullable List<Scalar> asFloats(List<Scalar> arguments) {
        if (arguments.get(0).type() != Type.DOUBLE) return null;
        List<Scalar> floats = new ArrayList<>();
        for (Scalar argument : arguments) {
            Expr narrow = argument.type() == Type.DOUBLE ? Widened.asFloat(argument.expr()) : argument.expr();
            if (narrow == null) return null;
            floats.add(Scalar.of(narrow));
        }
        return floats;
    }

    /** Calls the method now if its arguments are known, so that {@code Math.sqrt(2)} needs no doubles on the device. */
    private static @Nullable Scalar evaluate(Class<?> owner, String name, List<Scalar> arguments) {
        Object[] values = arguments.stream().map(Scalar::boxed).toArray();
        if (Arrays.asList(values).contains(null)) return null;
        Class<?>[] types =
                arguments.stream().map(argument -> argument.type().javaClass()).toArray(Class<?>[]::new);
        // StrictMath gives every build the same bits.
        Class<?> exact = owner == Math.class ? StrictMath.class : owner;
        try {
            return Scalar.literal(exact.getMethod(name, types).invoke(null, values))
                    .constantIf(false);
        } catch (ReflectiveOperationException throwsOrIsMissing) {
            return null;
        }
    }
}
