package dev.kernelsmith.processor.javac;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.kernelsmith.processor.diagnostic.Location;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** A range of a source file, inside the tree {@code root}. */
record Span(CompilationUnitTree unit, Tree root, long start, long end) implements Location.Anchor {
    Location locate(String method, @Nullable Location caller) {
        String path = unit.getSourceFile().getName();
        String file = path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
        return new Location(file, (int) unit.getLineMap().getLineNumber(Math.max(start, 0)), method, this, caller);
    }

    /** Reports an error at the smallest tree that covers the range, which is where javac puts its own. */
    void report(Trees trees, Diagnostic.Kind kind, String message) {
        SourcePositions positions = trees.getSourcePositions();
        Tree[] smallest = {root};
        new TreeScanner<Void, Void>() {
            @Override
            public Void scan(@Nullable Tree tree, Void unused) {
                if (tree == null
                        || positions.getStartPosition(unit, tree) > start
                        || positions.getEndPosition(unit, tree) < end) {
                    return null;
                }
                smallest[0] = tree;
                return super.scan(tree, unused);
            }
        }.scan(root, null);
        trees.printMessage(kind, message, smallest[0], unit);
    }
}
