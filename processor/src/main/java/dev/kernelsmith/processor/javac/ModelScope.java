package dev.kernelsmith.processor.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ImportTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.Tree;
import dev.kernelsmith.processor.front.CompiledCode;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.source.parse.ClassSource;
import dev.kernelsmith.processor.source.parse.MethodSource;
import dev.kernelsmith.processor.source.parse.Scope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** The names that the methods of one class see, by the rules of JLS 6.5 and 7.5. */
final class ModelScope implements Scope {
    /** An import of the member {@code name} of a class or package, or of all its members. */
    private record Import(String container, String name, boolean isStatic) {
        static final String ALL = "*";
    }

    private final Model model;
    private final Members members;
    private final TypeElement viewer;
    private final CompilationUnitTree unit;
    private final List<Import> imports = new ArrayList<>();

    ModelScope(Model model, TypeElement viewer, CompilationUnitTree unit) {
        this.model = model;
        this.viewer = viewer;
        this.unit = unit;
        members = model.members();
        if (model.isCompact(viewer)) members.introduce(Model.topLevel(viewer));
        List<Import> ofModules = new ArrayList<>();
        for (ImportTree tree : unit.getImports()) {
            // Module imports are newer than the tree API that this is built against.
            if (tree.toString().startsWith("import module ")) {
                members.exportedBy(dotted(tree.getQualifiedIdentifier()))
                        .forEach(name -> ofModules.add(new Import(name, Import.ALL, false)));
            } else if (tree.getQualifiedIdentifier() instanceof MemberSelectTree name) {
                imports.add(new Import(
                        dotted(name.getExpression()), name.getIdentifier().toString(), tree.isStatic()));
            }
        }
        imports.add(new Import("java.lang", Import.ALL, false));
        imports.addAll(ofModules);
    }

    CompilationUnitTree unit() {
        return unit;
    }

    private static String dotted(Tree name) {
        return name instanceof MemberSelectTree select
                ? dotted(select.getExpression()) + "." + select.getIdentifier()
                : ((IdentifierTree) name).getName().toString();
    }

    @Override
    public @Nullable String type(String name) {
        Stream<String> containers = Stream.of(
                        Model.enclosing(viewer).stream()
                                .map(level -> level.getQualifiedName().toString()),
                        imported(name).map(Import::container),
                        Stream.of(model.packageOf(viewer)),
                        imported(Import.ALL).map(Import::container))
                .flatMap(step -> step);
        return containers
                .map(container -> type(container, name))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    @Override
    public @Nullable String type(String container, String name) {
        TypeElement outer = container.isEmpty() ? null : members.find(container, viewer);
        TypeElement found = outer != null
                ? members.named(outer, name, TypeElement.class, viewer).stream()
                        .findFirst()
                        .orElse(null)
                : members.find(container.isEmpty() ? name : container + "." + name, viewer);
        return found != null && members.isAccessible(found, viewer)
                ? found.getQualifiedName().toString()
                : null;
    }

    @Override
    public @Nullable JavaField field(String name) {
        return unqualified(name, VariableElement.class).stream()
                .findFirst()
                .map(model::describe)
                .orElse(null);
    }

    @Override
    public @Nullable JavaField field(String owner, String name) {
        return qualified(owner, name, VariableElement.class).stream()
                .findFirst()
                .map(model::describe)
                .orElse(null);
    }

    @Override
    public List<JavaMethod> methods(String name) {
        return unqualified(name, ExecutableElement.class).stream()
                .map(model::describe)
                .toList();
    }

    @Override
    public List<JavaMethod> methods(String owner, String name) {
        return qualified(owner, name, ExecutableElement.class).stream()
                .map(model::describe)
                .toList();
    }

    @Override
    public @Nullable MethodSource source(JavaMethod method) {
        MethodSource source = model.source(model.element(method));
        return source == null ? null : source.with(model.typeArguments(method));
    }

    @Override
    public boolean isGeneric(JavaMethod method) {
        return !model.element(method).getTypeParameters().isEmpty();
    }

    @Override
    public @Nullable JavaMethod instantiate(JavaMethod method, List<JavaType> arguments) {
        return model.instantiate(method, arguments, viewer);
    }

    @Override
    public JavaType javaType(String name, List<JavaType> arguments) {
        List<@Nullable TypeElement> classes = new ArrayList<>();
        for (JavaType argument : arguments) classes.add(members.find(argument.toString(), viewer));
        return model.types().read(Objects.requireNonNull(members.find(name, viewer)), classes);
    }

    @Override
    public CompiledCode compiledCode() {
        return model.compiledCode();
    }

    @Override
    public boolean isImplicit(JavaMethod method) {
        return model.isImplicit(model.element(method));
    }

    @Override
    public boolean isOverridable(JavaMethod method) {
        return Collections.disjoint(model.element(method).getModifiers(), Set.of(Modifier.FINAL, Modifier.PRIVATE));
    }

    @Override
    public boolean isPrivate(JavaMethod method) {
        return model.element(method).getModifiers().contains(Modifier.PRIVATE);
    }

    @Override
    public boolean isSubtype(String name, String supertype) {
        TypeElement type = members.find(name, viewer);
        TypeElement other = members.find(supertype, viewer);
        return type != null && other != null && Members.isSubtype(type, other);
    }

    @Override
    public Map<String, MethodSource> initialisers(String name) {
        return model.initialisers(Objects.requireNonNull(members.find(name, viewer)));
    }

    @Override
    public String binaryName(String name) {
        return model.classes().binaryName(Objects.requireNonNull(members.find(name, viewer)));
    }

    @Override
    public String superclass(String name) {
        return Members.classOf(
                        Objects.requireNonNull(members.find(name, viewer)).getSuperclass())
                .getQualifiedName()
                .toString();
    }

    @Override
    public boolean isInSource(String name) {
        return model.declarations().isInSource(Objects.requireNonNull(members.find(name, viewer)));
    }

    @Override
    public @Nullable ClassSource body(JavaType.EnumType type, int ordinal, String method) {
        TypeElement owner = Objects.requireNonNull(members.find(type.name(), viewer));
        model.inputs().addMethods(owner, "<clinit>");
        model.inputs().addMethods(owner, method);
        return model.body(members.named(owner, type.constants().get(ordinal), VariableElement.class, owner)
                .get(0));
    }

    private <T extends Element> List<T> qualified(String owner, String name, Class<T> kind) {
        TypeElement type = members.find(owner, viewer);
        return type == null ? List.of() : model.named(type, name, kind, viewer);
    }

    /** {@return those of the innermost class that has any; else the imported ones, single imports first} */
    private <T extends Element> List<T> unqualified(String name, Class<T> kind) {
        for (TypeElement level : Model.enclosing(viewer)) {
            List<T> own = model.named(level, name, kind, viewer);
            if (!own.isEmpty()) return own;
        }
        // javac looks no further than the single imports if one of them fits.
        List<T> single = staticMembers(imported(name), name, kind);
        return single.isEmpty() ? staticMembers(imported(Import.ALL), name, kind) : single;
    }

    private <T extends Element> List<T> staticMembers(Stream<Import> from, String name, Class<T> kind) {
        return from.filter(Import::isStatic)
                .flatMap(each -> qualified(each.container(), name, kind).stream())
                .filter(member -> member.getModifiers().contains(Modifier.STATIC))
                .toList();
    }

    private Stream<Import> imported(String name) {
        return imports.stream().filter(each -> each.name().equals(name));
    }
}
