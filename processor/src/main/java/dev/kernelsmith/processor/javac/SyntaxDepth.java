package dev.kernelsmith.processor.javac;

import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreeScanner;
import dev.kernelsmith.processor.diagnostic.Limit;
import dev.kernelsmith.processor.diagnostic.Location;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Refuses a body that is nested too deeply, before a recursive parser sees it. */
final class SyntaxDepth extends TreeScanner<Void, Void> {
    private final Function<Tree, Location> locator;
    private Tree statement;
    private int depth;

    private SyntaxDepth(Tree body, Function<Tree, Location> locator) {
        this.locator = locator;
        statement = body;
    }

    static void check(Tree body, Function<Tree, Location> locator) {
        new SyntaxDepth(body, locator).scan(body, null);
    }

    @Override
    public Void scan(@Nullable Tree tree, Void unused) {
        if (tree instanceof StatementTree) statement = tree;
        if (!Limit.SYNTAX_DEPTH.allows(++depth)) Limit.SYNTAX_DEPTH.check(depth, locator.apply(statement));
        super.scan(tree, unused);
        depth--;
        return null;
    }
}
