package dev.kernelsmith.processor.javac;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Finds classes, and their own and inherited members, by name. */
final class Members {
    private final Elements elements;
    private final Map<TypeElement, Map<String, List<Element>>> declared = new HashMap<>();
    private final Map<String, Optional<TypeElement>> classes = new HashMap<>();

    private final Map<String, TypeElement> compact = new HashMap<>();

    Members(Elements elements) {
        this.elements = elements;
    }

    static TypeElement classOf(TypeMirror type) {
        return (TypeElement) ((DeclaredType) type).asElement();
    }

    /** {@return the class of this canonical name, as the module of {@code viewer} sees it} */
    @Nullable
    TypeElement find(String name, Element viewer) {
        ModuleElement module = elements.getModuleOf(viewer);
        return classes.computeIfAbsent(
                        name,
                        key -> Optional.ofNullable(
                                module == null ? elements.getTypeElement(name) : elements.getTypeElement(module, name)))
                .orElse(null);
    }

    /** Lets a class of a compact source file and its members be found by name, which javac does not. */
    void introduce(TypeElement type) {
        compact.put(elements.getBinaryName(type).toString(), type);
        classes.put(type.getQualifiedName().toString(), Optional.of(type));
        ElementFilter.typesIn(type.getEnclosedElements()).forEach(this::introduce);
    }

    Optional<TypeElement> introduced(String binaryName) {
        return Optional.ofNullable(compact.get(binaryName));
    }

    /** {@return the packages that a module, and those that it passes on, export} */
    List<String> exportedBy(String moduleName) {
        ModuleElement module = elements.getModuleElement(moduleName);
        if (module == null) return List.of();
        List<String> packages = new ArrayList<>();
        for (ModuleElement.ExportsDirective exports : ElementFilter.exportsIn(module.getDirectives())) {
            if (exports.getTargetModules() == null)
                packages.add(exports.getPackage().getQualifiedName().toString());
        }
        for (ModuleElement.RequiresDirective requires : ElementFilter.requiresIn(module.getDirectives())) {
            if (requires.isTransitive())
                packages.addAll(
                        exportedBy(requires.getDependency().getQualifiedName().toString()));
        }
        return packages;
    }

    /** {@return the members of this name and kind that {@code viewer} may use, those that hide others first} */
    <T extends Element> List<T> named(TypeElement owner, String name, Class<T> kind, TypeElement viewer) {
        List<T> found = new ArrayList<>();
        for (TypeElement type : withSupertypes(owner)) {
            for (Element member : declared.computeIfAbsent(type, Members::index).getOrDefault(name, List.of())) {
                if (!kind.isInstance(member) || (type != owner && !isInherited(member, owner))) continue;
                if (isAccessible(member, viewer)) found.add(kind.cast(member));
            }
        }
        return found;
    }

    boolean isAccessible(Element member, TypeElement viewer) {
        Set<Modifier> modifiers = member.getModifiers();
        if (modifiers.contains(Modifier.PUBLIC)) return true;
        if (modifiers.contains(Modifier.PRIVATE)) return Model.topLevel(member).equals(Model.topLevel(viewer));
        if (elements.getPackageOf(member).equals(elements.getPackageOf(viewer))) return true;
        return modifiers.contains(Modifier.PROTECTED)
                && Model.enclosing(viewer).stream()
                        .anyMatch(level -> withSupertypes(level).contains(member.getEnclosingElement()));
    }

    private boolean isInherited(Element member, TypeElement heir) {
        Set<Modifier> modifiers = member.getModifiers();
        if (modifiers.contains(Modifier.PRIVATE) || member.getKind() == ElementKind.CONSTRUCTOR) return false;
        if (member.getKind() == ElementKind.METHOD
                && modifiers.contains(Modifier.STATIC)
                && Model.enclosing(member).get(0).getKind().isInterface()) return false;
        return isAccessible(member, heir);
    }

    private static Map<String, List<Element>> index(TypeElement type) {
        return type.getEnclosedElements().stream()
                .collect(Collectors.groupingBy(member -> member.getSimpleName().toString()));
    }

    static boolean isSubtype(TypeElement type, TypeElement supertype) {
        return supertype.getQualifiedName().contentEquals(Object.class.getName())
                || withSupertypes(type).contains(supertype);
    }

    static Set<TypeElement> withSupertypes(TypeElement type) {
        Set<TypeElement> all = new LinkedHashSet<>();
        collect(type, all);
        return all;
    }

    private static void collect(TypeElement type, Set<TypeElement> all) {
        if (!all.add(type)) return;
        Stream.concat(Stream.of(type.getSuperclass()), type.getInterfaces().stream())
                .filter(parent -> parent.getKind() == TypeKind.DECLARED)
                .forEach(parent -> collect(classOf(parent), all));
    }
}
