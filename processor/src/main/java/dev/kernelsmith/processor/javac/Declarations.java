package dev.kernelsmith.processor.javac;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.kernelsmith.processor.diagnostic.Location;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Finds where elements are written: their trees, places and text. */
final class Declarations {
    private final Trees trees;
    private final Map<TypeElement, Optional<Map<Element, Tree>>> methods = new HashMap<>();
    private final Map<TypeElement, TreePath> paths = new HashMap<>();
    private final Map<CompilationUnitTree, CharSequence> texts = new HashMap<>();

    Declarations(Trees trees) {
        this.trees = trees;
    }

    boolean isInSource(TypeElement type) {
        return methods.computeIfAbsent(type, this::index).isPresent();
    }

    /** {@return the place of a declaration that is in source} */
    Location locate(Element element) {
        return span(
                        pathOf(Model.enclosing(element).get(0)).getCompilationUnit(),
                        Objects.requireNonNull(treeOf(element)))
                .locate(nameOf(element), null);
    }

    /** {@return the path to a class that is in source} */
    TreePath pathOf(TypeElement type) {
        return paths.computeIfAbsent(type, trees::getPath);
    }

    @Nullable
    TreePath pathOf(ExecutableElement method) {
        Tree tree = treeOf(method);
        return tree == null ? null : new TreePath(pathOf(Model.enclosing(method).get(0)), tree);
    }

    /** javac searches the whole class for each element, which would make the build quadratic in a class's kernels. */
    @Nullable
    Tree treeOf(Element element) {
        Element parent = element.getEnclosingElement();
        if (parent instanceof ExecutableElement method && treeOf(method) instanceof MethodTree tree) {
            return tree.getParameters().get(method.getParameters().indexOf(element));
        }
        if (!(element instanceof ExecutableElement) || !(parent instanceof TypeElement owner))
            return trees.getTree(element);
        return methods.computeIfAbsent(owner, this::index)
                .map(index -> index.get(element))
                .orElse(null);
    }

    /** {@return the methods that are written in the class, if it is in source} */
    private Optional<Map<Element, Tree>> index(TypeElement owner) {
        TreePath path = trees.getPath(owner);
        if (path == null) return Optional.empty();
        Map<Element, Tree> index = new HashMap<>();
        for (Tree member : ((ClassTree) path.getLeaf()).getMembers()) {
            if (member instanceof MethodTree method && isWritten(method, path.getCompilationUnit()))
                index.put(trees.getElement(new TreePath(path, member)), member);
        }
        return Optional.of(index);
    }

    /** What javac has added has no end, and what Lombok has added lies at its annotation. */
    private boolean isWritten(MethodTree method, CompilationUnitTree unit) {
        if (span(unit, method).end() < 0) return false;
        if (method.getBody() == null) return true;
        int start = (int) span(unit, method.getBody()).start();
        // A Unicode escape may stand for the brace.
        return start >= 0
                && "{\\".indexOf(texts.computeIfAbsent(unit, Declarations::read).charAt(start)) >= 0;
    }

    CharSequence text(Span span) {
        return texts.computeIfAbsent(span.unit(), Declarations::read).subSequence((int) span.start(), (int) span.end());
    }

    Span span(CompilationUnitTree unit, Tree tree) {
        SourcePositions positions = trees.getSourcePositions();
        return new Span(unit, tree, positions.getStartPosition(unit, tree), positions.getEndPosition(unit, tree));
    }

    static String nameOf(Element element) {
        return Objects.requireNonNull(element.getEnclosingElement()).getSimpleName() + "." + element.getSimpleName();
    }

    private static CharSequence read(CompilationUnitTree unit) {
        try {
            // javac reuses the buffer that it returns.
            return unit.getSourceFile().getCharContent(true).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
