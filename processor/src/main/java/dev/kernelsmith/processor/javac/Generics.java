package dev.kernelsmith.processor.javac;

import dev.kernelsmith.processor.front.model.JavaType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Gives the type variables of a static method the classes of a call's arguments. */
final class Generics {
    private final Types types;
    private final Function<String, @Nullable TypeElement> classes;
    private final Map<Element, TypeElement> arguments = new LinkedHashMap<>();

    /** @param classes finds a class by its canonical name */
    Generics(Types types, Function<String, @Nullable TypeElement> classes) {
        this.types = types;
        this.classes = classes;
    }

    /** {@return whether the arguments give each type variable one class} */
    boolean infer(ExecutableElement method, List<JavaType> given) {
        List<? extends VariableElement> parameters = method.getParameters();
        if (parameters.size() != given.size()
                || !IntStream.range(0, given.size())
                        .allMatch(i -> infer(parameters.get(i).asType(), given.get(i)))) return false;
        for (TypeParameterElement variable : method.getTypeParameters()) {
            TypeElement known = arguments.get(variable);
            if (known != null) variable.getBounds().forEach(bound -> inferFromBound(bound, known.asType()));
        }
        return arguments.keySet().containsAll(method.getTypeParameters());
    }

    /** With {@code A extends List<T>}, the class of {@code A} says what {@code T} is, if no argument does. */
    private void inferFromBound(TypeMirror bound, TypeMirror actual) {
        if (!(bound instanceof DeclaredType wanted && actual instanceof DeclaredType found)) return;
        if (!wanted.asElement().equals(found.asElement())) {
            types.directSupertypes(found).forEach(parent -> inferFromBound(bound, parent));
            return;
        }
        List<? extends TypeMirror> variables = wanted.getTypeArguments();
        List<? extends TypeMirror> values = found.getTypeArguments();
        for (int i = 0; i < Math.min(variables.size(), values.size()); i++) {
            if (variables.get(i).getKind() == TypeKind.TYPEVAR
                    && values.get(i) instanceof DeclaredType value
                    && value.getTypeArguments().isEmpty())
                arguments.putIfAbsent(types.asElement(variables.get(i)), Members.classOf(value));
        }
    }

    private boolean infer(TypeMirror declared, JavaType given) {
        if (declared instanceof ArrayType array)
            return given instanceof JavaType.ArrayOf other && infer(array.getComponentType(), other.component());
        if (declared.getKind() != TypeKind.TYPEVAR) return true;
        boolean isClass = given instanceof JavaType.RecordType
                || given instanceof JavaType.EnumType
                || given instanceof JavaType.Interface;
        TypeElement type = isClass ? classes.apply(given.toString()) : null;
        return type != null && type.equals(arguments.computeIfAbsent(types.asElement(declared), variable -> type));
    }

    /** {@return the canonical name of each variable's class} */
    Map<String, String> names() {
        return arguments.entrySet().stream()
                .collect(Collectors.toMap(
                        entry -> entry.getKey().getSimpleName().toString(),
                        entry -> entry.getValue().getQualifiedName().toString()));
    }

    TypeMirror substitute(TypeMirror type) {
        return switch (type.getKind()) {
            case TYPEVAR ->
                Objects.requireNonNull(arguments.get(types.asElement(type))).asType();
            case ARRAY -> types.getArrayType(substitute(((ArrayType) type).getComponentType()));
            case WILDCARD -> bound((WildcardType) type);
            case DECLARED ->
                types.getDeclaredType(
                        Members.classOf(type),
                        ((DeclaredType) type)
                                .getTypeArguments().stream()
                                        .map(this::substitute)
                                        .toArray(TypeMirror[]::new));
            default -> type;
        };
    }

    /** A lambda's types are those of the bounds. */
    private TypeMirror bound(WildcardType type) {
        TypeMirror bound = type.getExtendsBound() != null ? type.getExtendsBound() : type.getSuperBound();
        return bound == null ? type : substitute(bound);
    }
}
