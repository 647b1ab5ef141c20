package dev.kernelsmith.processor.source.names;

import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.source.parse.ClassSource;
import dev.kernelsmith.processor.source.parse.MethodSource;
import dev.kernelsmith.processor.source.parse.Scope;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Another scope, with one {@link ParsedClass} added.
 *
 * @param isInside whether the class's members are in scope too
 */
record ParsedScope(Scope outer, ParsedClass added, boolean isInside) implements Scope {
    @Override
    public @Nullable String type(String name) {
        String member = isInside ? type(added.name(), name) : null;
        if (member != null) return member;
        return added.isCalled(name) ? added.name() : outer.type(name);
    }

    @Override
    public @Nullable String type(String container, String name) {
        if (!isAdded(container)) return outer.type(container, name);
        added.refuseMemberClass(name);
        return added.supertypes().stream()
                .map(parent -> outer.type(parent, name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Override
    public @Nullable JavaField field(String name) {
        JavaField member = isInside ? added.field(name) : null;
        return member != null ? member : outer.field(name);
    }

    @Override
    public @Nullable JavaField field(String owner, String name) {
        return isAdded(owner) ? added.field(name) : outer.field(owner, name);
    }

    @Override
    public List<JavaMethod> methods(String name) {
        List<JavaMethod> members = isInside ? added.methods(name) : List.of();
        return members.isEmpty() ? outer.methods(name) : members;
    }

    @Override
    public List<JavaMethod> methods(String owner, String name) {
        return isAdded(owner) ? added.methods(name) : outer.methods(owner, name);
    }

    @Override
    public @Nullable MethodSource source(JavaMethod method) {
        return isAdded(method.owner()) ? added.source(method) : outer.source(method);
    }

    @Override
    public CompiledCode compiledCode() {
        return outer.compiledCode();
    }

    @Override
    public JavaType javaType(String name, List<JavaType> arguments) {
        return isAdded(name) ? added.type() : outer.javaType(name, arguments);
    }

    @Override
    public boolean isImplicit(JavaMethod method) {
        return isAdded(method.owner()) ? !added.isWritten(method) : outer.isImplicit(method);
    }

    @Override
    public boolean isOverridable(JavaMethod method) {
        return !isAdded(method.owner()) && outer.isOverridable(method);
    }

    @Override
    public boolean isGeneric(JavaMethod method) {
        return !isAdded(method.owner()) && outer.isGeneric(method);
    }

    @Override
    public @Nullable JavaMethod instantiate(JavaMethod method, List<JavaType> arguments) {
        return outer.instantiate(method, arguments);
    }

    @Override
    public boolean isPrivate(JavaMethod method) {
        return !isAdded(method.owner()) && outer.isPrivate(method);
    }

    @Override
    public boolean isSubtype(String name, String supertype) {
        return isAdded(name) ? isAdded(supertype) || added.isSubtypeOf(supertype) : outer.isSubtype(name, supertype);
    }

    @Override
    public Map<String, MethodSource> initialisers(String name) {
        return isAdded(name) ? Map.of() : outer.initialisers(name);
    }

    @Override
    public String binaryName(String name) {
        return outer.binaryName(name);
    }

    @Override
    public String superclass(String name) {
        return outer.superclass(name);
    }

    @Override
    public boolean isInSource(String name) {
        return isAdded(name) || outer.isInSource(name);
    }

    @Override
    public @Nullable ClassSource body(JavaType.EnumType type, int ordinal, String method) {
        return outer.body(type, ordinal, method);
    }

    private boolean isAdded(String name) {
        return name.equals(added.name());
    }
}
