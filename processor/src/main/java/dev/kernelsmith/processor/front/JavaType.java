package dev.kernelsmith.processor.front;

import dev.kernelsmith.processor.ir.Type;

/** The declared type of a variable, parameter or result. */
public sealed interface JavaType {
    JavaType VOID = new Named("void");
    JavaType STRING = new Named("java.lang.String");

    /** {@return whether Java passes a value of this type for {@code target} without boxing or a cast} */
    default boolean converts(JavaType target) {
        return equals(target);
    }

    /** {@return the type with all array dimensions removed} */
    default JavaType innermost() {
        return this;
    }

    default int dimensions() {
        return this instanceof ArrayOf array ? 1 + array.component().dimensions() : 0;
    }

    /** A primitive type. */
    record Primitive(Type type) implements JavaType {
        @Override
        public boolean converts(JavaType target) {
            return target instanceof Primitive other && type.widensTo(other.type);
        }

        @Override
        public String toString() {
            return type.toString();
        }
    }

    /** An array type. */
    record ArrayOf(JavaType component) implements JavaType {
        @Override
        public JavaType innermost() {
            return component.innermost();
        }

        @Override
        public String toString() {
            return component + "[]";
        }
    }

    /** A type that a GPU has no values of. */
    record Named(String name) implements JavaType {
        @Override
        public String toString() {
            return name;
        }
    }
}
