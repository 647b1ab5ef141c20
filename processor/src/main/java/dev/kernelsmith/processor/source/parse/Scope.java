package dev.kernelsmith.processor.source.parse;

import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the names outside a method mean, as seen from inside it. Classes go by their canonical names. */
public interface Scope {
    /** {@return the class that a simple name stands for} */
    @Nullable
    String type(String name);

    /** {@return a member of the class, or, if {@code container} is no class, a class in that package} */
    @Nullable
    String type(String container, String name);

    /** {@return the field that a simple name stands for} */
    @Nullable
    JavaField field(String name);

    @Nullable
    JavaField field(String owner, String name);

    /** {@return the accessible methods that a call without a qualifier may mean} */
    List<JavaMethod> methods(String name);

    List<JavaMethod> methods(String owner, String name);

    /** {@return the source of a method that this scope has given out, if it is at hand} */
    @Nullable
    MethodSource source(JavaMethod method);

    /** {@return the front end for the methods that have no source} */
    CompiledCode compiledCode();

    /** {@return the type of a class with these type arguments} */
    default JavaType javaType(String name, List<JavaType> arguments) {
        return new JavaType.Named(name);
    }

    /** {@return whether the method belongs to a class in source, but is not written there} */
    default boolean isImplicit(JavaMethod method) {
        return false;
    }

    default boolean isOverridable(JavaMethod method) {
        return false;
    }

    default boolean isGeneric(JavaMethod method) {
        return false;
    }

    /** {@return a generic static method as it is for these arguments, if they give each type variable a class} */
    default @Nullable JavaMethod instantiate(JavaMethod method, List<JavaType> arguments) {
        return null;
    }

    default boolean isPrivate(JavaMethod method) {
        return false;
    }

    /** {@return whether the one class is the other or inherits from it} */
    default boolean isSubtype(String name, String supertype) {
        return false;
    }

    /** {@return the first values that a class in source gives its instance fields, by their names and in order} */
    default Map<String, MethodSource> initialisers(String name) {
        return Map.of();
    }

    default String binaryName(String name) {
        return name;
    }

    /** {@return the class that this one extends} */
    default String superclass(String name) {
        return Object.class.getName();
    }

    default boolean isInSource(String name) {
        return true;
    }

    /** {@return the body of a constant of an enum in source, if it has one, in which a call seeks this method} */
    default @Nullable ClassSource body(JavaType.EnumType type, int ordinal, String method) {
        return null;
    }
}
