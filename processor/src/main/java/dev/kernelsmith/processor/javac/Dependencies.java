package dev.kernelsmith.processor.javac;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.kernelsmith.processor.bytecode.Mentions;
import dev.kernelsmith.processor.front.Intrinsics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;

/**
 * The classes after whose change a build tool must recompile a class of kernels. Tools assume that a method's body
 * matters to no other class, which does not hold for a helper that has been inlined.
 */
final class Dependencies {
    private final TypeElement kernelClass;
    private final Inputs inputs;
    private final Model model;
    private final ModelClasses classFiles;
    private final Set<TypeElement> classes;

    /** @param assumed the binary names of the classes about which the kernels make assumptions */
    Dependencies(TypeElement kernelClass, Inputs inputs, Stream<String> assumed, Model model) {
        this.kernelClass = kernelClass;
        this.inputs = inputs;
        this.model = model;
        classFiles = model.classes();
        classes = new LinkedHashSet<>(inputs.classes());
        assumed.distinct().forEach(name -> classFiles.find(name).ifPresent(classes::add));
        classes.removeIf(type -> !mayChange(type.getQualifiedName().toString()));
    }

    private static boolean mayChange(String className) {
        return !className.startsWith("java.") && !Intrinsics.declares(className);
    }

    TypeElement kernelClass() {
        return kernelClass;
    }

    /** {@return the name of the kernels' source file, without its extension} */
    String fileName() {
        String name = model.locate(kernelClass).file().replaceFirst("\\.java$", "");
        return SourceVersion.isIdentifier(name)
                ? name
                : Model.topLevel(kernelClass).getSimpleName().toString();
    }

    /** {@return the class of the kernels, then the top-level classes that they use} */
    List<TypeElement> origins() {
        return Stream.concat(Stream.of(kernelClass), classes.stream().map(Model::topLevel))
                .distinct()
                .toList();
    }

    /** {@return the methods for the launcher's digests file} */
    List<DigestFiles.Watched> watched() {
        List<DigestFiles.Watched> watched = new ArrayList<>();
        inputs.methods().forEach((type, methods) -> {
            String name = classFiles.binaryName(type);
            if (!mayChange(name)) return;
            byte[] compiled =
                    model.isInSource(type) ? null : classFiles.classFile(name).orElse(null);
            watched.add(new DigestFiles.Watched(name, methods, compiled));
        });
        return watched;
    }

    /** {@return the other top-level classes that are used, or from whose constants those may take theirs} */
    SortedSet<String> names() {
        SortedSet<String> names = new TreeSet<>();
        for (TypeElement type : classes) {
            names.add(classFiles.binaryName(Model.topLevel(type)));
            if (model.isInSource(type)) continue;
            classFiles.classFile(classFiles.binaryName(type)).map(Mentions::in).orElse(List.of()).stream()
                    .filter(Dependencies::mayChange)
                    .forEach(name -> names.add(classFiles.topLevelClass(name)));
        }
        Set<VariableElement> constants = new HashSet<>();
        inputs.constants().forEach(constant -> follow(constant, model.docTrees(), constants));
        constants.forEach(constant -> names.add(classFiles.binaryName(Model.topLevel(constant))));
        names.removeIf(name -> !mayChange(name));
        names.remove(classFiles.binaryName(Model.topLevel(kernelClass)));
        return names;
    }

    /** javac has resolved the names in a constant's initialiser, to find its value. */
    private static void follow(VariableElement constant, Trees trees, Set<VariableElement> found) {
        TreePath declaration = found.add(constant) ? trees.getPath(constant) : null;
        if (declaration == null) return;
        new TreePathScanner<Void, Void>() {
            @Override
            public Void visitIdentifier(IdentifierTree name, Void unused) {
                return followName();
            }

            @Override
            public Void visitMemberSelect(MemberSelectTree name, Void unused) {
                return followName();
            }

            private Void followName() {
                if (trees.getElement(getCurrentPath()) instanceof VariableElement next) follow(next, trees, found);
                return null;
            }
        }.scan(declaration, null);
    }
}
