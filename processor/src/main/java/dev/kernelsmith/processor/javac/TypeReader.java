package dev.kernelsmith.processor.javac;

import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.ir.Type;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Describes javac's types in the front end's terms. */
final class TypeReader {
    private final Elements elements;
    private final Types types;
    private final Map<String, JavaType> known = new HashMap<>();
    private final Set<TypeElement> open = new HashSet<>();

    TypeReader(Elements elements, Types types) {
        this.elements = elements;
        this.types = types;
    }

    JavaType read(TypeMirror type) {
        if (type.getKind().isPrimitive())
            return new JavaType.Primitive(Type.valueOf(type.getKind().name()));
        if (type instanceof ArrayType array) return new JavaType.ArrayOf(read(array.getComponentType()));
        if (type.getKind() == TypeKind.VOID) return JavaType.Named.VOID;
        if (type.getKind() != TypeKind.DECLARED)
            return new JavaType.Named(type.toString(), type.getKind() == TypeKind.ERROR);
        TypeElement element = Members.classOf(type);
        // A type that contains itself has no values on a GPU.
        if (!open.add(element))
            return new JavaType.Named(element.getQualifiedName().toString());
        try {
            JavaType described = known.get(type.toString());
            if (described == null) described = describe((DeclaredType) type, element);
            if (open.size() == 1) known.put(type.toString(), described);
            return described;
        } finally {
            open.remove(element);
        }
    }

    /** {@return the class with these type arguments, which must themselves be classes} */
    JavaType read(TypeElement element, List<@Nullable TypeElement> arguments) {
        if (arguments.size() != element.getTypeParameters().size() || arguments.contains(null)) {
            return new JavaType.Named(element.getQualifiedName().toString());
        }
        return read(types.getDeclaredType(
                element,
                arguments.stream()
                        .map(argument -> Objects.requireNonNull(argument).asType())
                        .toArray(TypeMirror[]::new)));
    }

    private JavaType describe(DeclaredType type, TypeElement element) {
        String name = element.getQualifiedName().toString();
        JavaType described = null;
        if (element.getKind() == ElementKind.ENUM) described = enumType(name, element);
        if (element.getKind() == ElementKind.RECORD)
            described = recordType(name, element, element.getRecordComponents());
        if (isImmutable(element))
            described = recordType(name, element, instanceFields(element)) instanceof JavaType.RecordType record
                    ? record
                    : null;
        if (element.getKind() == ElementKind.INTERFACE) described = functional(name, type, element);
        if (described == null && isPlainInterface(name, element)) described = new JavaType.Interface(name);
        return described != null ? described : new JavaType.Named(name);
    }

    private JavaType enumType(String name, TypeElement element) {
        List<String> constants = element.getEnclosedElements().stream()
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                .map(member -> member.getSimpleName().toString())
                .toList();
        return new JavaType.EnumType(
                name,
                elements.getBinaryName(element).toString(),
                constants,
                !element.getModifiers().contains(Modifier.FINAL));
    }

    /** A record with a component whose class is missing gives that class, so that the error names it. */
    private @Nullable JavaType recordType(String name, TypeElement element, List<? extends Element> components) {
        List<JavaType> parts =
                components.stream().map(component -> read(component.asType())).toList();
        if (!parts.stream().allMatch(TypeReader::isAvailable))
            return parts.stream()
                    .map(JavaType::innermost)
                    .filter(JavaType::isMissing)
                    .findFirst()
                    .orElse(null);
        return new JavaType.RecordType(
                name,
                elements.getBinaryName(element).toString(),
                components.stream()
                        .map(component -> component.getSimpleName().toString())
                        .toList(),
                parts,
                element.getKind() == ElementKind.CLASS);
    }

    /** Nothing but a test of identity could tell such an object from a record. */
    private boolean isImmutable(TypeElement element) {
        boolean standsAlone = element.getNestingKind() == NestingKind.TOP_LEVEL
                || element.getModifiers().contains(Modifier.STATIC);
        return element.getKind() == ElementKind.CLASS
                && element.getModifiers().contains(Modifier.FINAL)
                && standsAlone
                && element.getTypeParameters().isEmpty()
                && !isOfJdk(element)
                && JavaType.RecordType.BASES.contains(element.getSuperclass().toString())
                && instanceFields(element).stream()
                        .allMatch(field -> field.getModifiers().contains(Modifier.FINAL));
    }

    private boolean isOfJdk(TypeElement element) {
        ModuleElement module = elements.getModuleOf(element);
        return Stream.of(element, module)
                .filter(Objects::nonNull)
                .anyMatch(named -> named.getQualifiedName().toString().matches("(java|jdk)\\..*"));
    }

    /** By name, since reflection promises the runtime no order. */
    private static List<VariableElement> instanceFields(TypeElement element) {
        return ElementFilter.fieldsIn(element.getEnclosedElements()).stream()
                .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                .sorted(Comparator.comparing(field -> field.getSimpleName().toString()))
                .toList();
    }

    private @Nullable JavaType functional(String name, DeclaredType type, TypeElement element) {
        if (!elements.isFunctionalInterface(element)) return null;
        for (ExecutableElement method : ElementFilter.methodsIn(elements.getAllMembers(element))) {
            if (!method.getModifiers().contains(Modifier.ABSTRACT)
                    || method.getSimpleName().contentEquals("equals")) continue;
            ExecutableType signature = (ExecutableType) types.asMemberOf(type, method);
            List<JavaType> parameters =
                    signature.getParameterTypes().stream().map(this::read).toList();
            JavaType result = read(signature.getReturnType());
            if (!parameters.stream().allMatch(TypeReader::isAvailable)
                    || !(isAvailable(result) || result.equals(JavaType.Named.VOID))) return null;
            return new JavaType.Functional(name, method.getSimpleName().toString(), parameters, result);
        }
        return null;
    }

    private static boolean isPlainInterface(String name, TypeElement element) {
        return element.getKind() == ElementKind.INTERFACE
                && element.getTypeParameters().isEmpty()
                && !name.startsWith("java.");
    }

    private static boolean isAvailable(JavaType type) {
        return !(type.innermost() instanceof JavaType.Named);
    }
}
