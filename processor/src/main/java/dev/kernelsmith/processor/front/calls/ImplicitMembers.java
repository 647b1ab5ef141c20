package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The methods of records and enums that the language supplies. */
public final class ImplicitMembers {
    /** The methods of {@code Enum} that a kernel can call. All are final. */
    public static final Set<String> OF_ENUM = Set.of("ordinal", "compareTo", "equals");

    private final Operations operations;

    public ImplicitMembers(Operations operations) {
        this.operations = operations;
    }

    /** {@return the result, or null if the method is not one that every enum has} */
    public @Nullable Value ofEnum(JavaMethod method, @Nullable Value self, List<Value> arguments, Location at) {
        if (method.name().equals("values")
                && arguments.isEmpty()
                && method.result().innermost() instanceof JavaType.EnumType type
                && type.name().equals(method.owner())) {
            return values(type, at);
        }
        if (!(self instanceof Value.EnumValue constant) || !method.owner().equals("java.lang.Enum")) return null;
        if (method.name().equals("ordinal")) return Scalar.of(constant.ordinal());
        if (arguments.size() != 1 || !(arguments.get(0).exact() instanceof Value.EnumValue other)) return null;
        if (method.name().equals("equals")) return Scalar.of(same(constant, other, at));
        return method.name().equals("compareTo")
                ? Scalar.of(Exprs.subtract(constant.ordinal(), other.ordinal()))
                : null;
    }

    /** {@return a new array of the enum's constants} */
    public Value values(JavaType.EnumType type, Location at) {
        operations.assumptions().addLayouts(type);
        List<Value> all = IntStream.range(0, type.constants().size())
                .<Value>mapToObj(i -> new Value.EnumValue(type, Constant.of(i)))
                .toList();
        return operations.arrays().create("values", type, List.of(all.size()), all, at);
    }

    /**
     * {@return the result of the {@code equals} that a record does not declare}
     *
     * @param nested compares components that are records, which may declare one
     */
    public static Expr equalComponents(
            Value.Struct a, Value b, BiFunction<Value.Struct, Value, Expr> nested, Emitter emitter, Location at) {
        if (!(b.exact() instanceof Value.Struct other) || !other.javaType().equals(a.javaType())) return Constant.FALSE;
        Expr all = Constant.TRUE;
        for (int i = 0; i < a.fields().size(); i++) {
            Value first = emitter.snapshot(at, "left", a.fields().get(i).exact());
            Value second = emitter.snapshot(at, "right", other.fields().get(i));
            Expr equal = first instanceof Value.Struct inner
                    ? nested.apply(inner, second)
                    : first instanceof Scalar scalar
                            ? sameBits(scalar.expr(), second.parts().get(0))
                            : same(first, second, at);
            all = emitter.bounded(at, Exprs.and(all, equal));
        }
        return all;
    }

    /** As in {@code Float.compare}, the zeros differ and all NaNs are one. */
    private static Expr sameBits(Expr a, Expr b) {
        if (!a.type().isFloating()) return Exprs.of(Op.EQUAL, a, b);
        Type bits = a.type().bitsType();
        return Exprs.of(
                Op.OR,
                Exprs.of(Op.EQUAL, Exprs.reinterpret(a, bits), Exprs.reinterpret(b, bits)),
                Exprs.and(Exprs.isNaN(a), Exprs.isNaN(b)));
    }

    /** {@return the result of a constructor or accessor that a record does not declare; null for any other method} */
    public static @Nullable Value ofRecord(JavaMethod method, @Nullable Value self, List<Value> arguments) {
        if (method.isConstructor()) return new Value.Struct((JavaType.RecordType) method.result(), arguments);
        return self instanceof Value.Struct struct && arguments.isEmpty() ? struct.field(method.name()) : null;
    }

    /** {@return {@code a == b}, for values that are not primitives} */
    public static Expr same(Value a, Value b, Location at) {
        if (a instanceof Value.Null || b instanceof Value.Null)
            return Constant.of(a instanceof Value.Null && b instanceof Value.Null);
        if (a.isInstance()
                && b.isInstance()
                && !a.exact().javaType().equals(b.exact().javaType())) return Constant.FALSE;
        if (a.exact() instanceof Value.EnumValue first && b.exact() instanceof Value.EnumValue second)
            return Exprs.of(Op.EQUAL, first.ordinal(), second.ordinal());
        if (a instanceof Value.View) throw Problem.ARRAY_REFERENCE.at(at, "compare arrays", "Compare their elements");
        throw Problem.CONSTRUCT.at(at, "a test of an object's identity", "Compare the components");
    }
}
