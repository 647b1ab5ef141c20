package dev.kernelsmith.processor.front;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.ir.Input;
import org.jspecify.annotations.Nullable;

/**
 * A field's declaration.
 *
 * @param owner the binary name of the declaring class
 * @param constant the boxed value or string of a compile-time constant
 */
public record JavaField(
        String owner,
        String name,
        JavaType type,
        boolean isStatic,
        boolean isFinal,
        @Nullable Object constant) {

    /** {@return what a kernel gets when it reads the field} */
    public Value read(Location at) {
        if (!isStatic) throw Problem.INSTANCE_STATE.at(at, "the field " + name);
        if (constant instanceof String text) return Value.Text.of(text);
        if (constant != null) return Scalar.literal(constant);
        if (!isFinal) throw Problem.STATIC_STATE.at(at, name, "Make it final, or pass its value as a parameter");
        if (type instanceof JavaType.Primitive primitive) {
            return new Scalar(primitive.type(), new Input.StaticField(owner, name, primitive.type()));
        }
        if (type.innermost() instanceof JavaType.Primitive) {
            throw Problem.STATIC_STATE.at(at, name, "Pass the array as a parameter");
        }
        throw Values.unavailable(type, at);
    }
}
