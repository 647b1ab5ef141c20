package dev.kernelsmith.processor.front;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The methods of records and enums that the language supplies. */
public final class ImplicitMembers {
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
            List<Value> all = IntStream.range(0, type.constants().size())
                    .<Value>mapToObj(i -> new Value.EnumValue(type, Constant.of(i)))
                    .toList();
            return operations.arrays().create("values", type, List.of(all.size()), all, at);
        }
        if (!(self instanceof Value.EnumValue constant) || !method.owner().equals("java.lang.Enum")) return null;
        if (method.name().equals("ordinal")) return Scalar.of(constant.ordinal());
        if (arguments.size() != 1 || !(arguments.get(0) instanceof Value.EnumValue other)) return null;
        if (method.name().equals("equals")) return Scalar.of(same(constant, other, at));
        return method.name().equals("compareTo")
                ? Scalar.of(Exprs.subtract(constant.ordinal(), other.ordinal()))
                : null;
    }

    /** {@return the result of a constructor or accessor that a record does not declare; null for any other method} */
    public static @Nullable Value ofRecord(JavaMethod method, @Nullable Value self, List<Value> arguments) {
        if (method.isConstructor()) return new Value.Struct((JavaType.RecordType) method.result(), arguments);
        return self instanceof Value.Struct struct && arguments.isEmpty() ? struct.field(method.name()) : null;
    }

    /** {@return {@code a == b}, for values that are not primitives} */
    public static Expr same(Value a, Value b, Location at) {
        if (a instanceof Value.EnumValue first && b instanceof Value.EnumValue second) {
            return a.javaType().equals(b.javaType())
                    ? Exprs.of(Op.EQUAL, first.ordinal(), second.ordinal())
                    : Constant.FALSE;
        }
        if (a instanceof Value.View) throw Problem.ARRAY_REFERENCE.at(at, "compare arrays", "Compare their elements");
        throw Problem.CONSTRUCT.at(at, "a test of an object's identity", "Compare the components");
    }
}
