package dev.kernelsmith.processor.front.model;

import org.jspecify.annotations.Nullable;

/**
 * A field's declaration.
 *
 * @param owner the binary name of the declaring class
 * @param constant the boxed value or string of a compile-time constant
 * @param isRagged whether it is a table of primitives whose initialiser lists rows of different lengths
 */
public record JavaField(
        String owner,
        String name,
        JavaType type,
        boolean isStatic,
        boolean isFinal,
        @Nullable Object constant,
        boolean isRagged) {
    public JavaField(
            String owner, String name, JavaType type, boolean isStatic, boolean isFinal, @Nullable Object constant) {
        this(owner, name, type, isStatic, isFinal, constant, false);
    }

    public boolean isEnumConstant() {
        return type instanceof JavaType.EnumType constants
                && constants.binaryName().equals(owner)
                && constants.constants().contains(name);
    }
}
