package dev.kernelsmith.processor.source;

import com.github.javaparser.ParseResult;
import com.github.javaparser.Range;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A method's parsed body, with all that is needed to understand it. */
public final class MethodSource {
    /** Makes the location of a range of the body's text. */
    public interface Locator {
        Location locate(int start, int end, @Nullable Location caller);
    }

    private final BlockStmt body;
    private final List<String> parameterNames;
    private final Scope scope;
    private final String topLevelClass;
    private final BiFunction<Node, @Nullable Location, Location> locations;
    private final Set<String> assignedNames = new HashSet<>();
    private final int returns;

    MethodSource(
            BlockStmt body,
            List<String> parameterNames,
            Scope scope,
            String topLevelClass,
            BiFunction<Node, @Nullable Location, Location> locations) {
        this.body = body;
        this.parameterNames = parameterNames;
        this.scope = scope;
        this.topLevelClass = topLevelClass;
        this.locations = locations;
        body.walk(node -> {
            if (Syntax.assignedBy(node) instanceof NameExpr name) assignedNames.add(name.getNameAsString());
        });
        returns = body.findAll(ReturnStmt.class).size();
    }

    /**
     * @param body the text of the block, as it stands in the file
     * @param topLevelClass the binary name of the outermost class, which decides whether assertions are enabled
     */
    public static MethodSource parse(
            CharSequence body, List<String> parameterNames, Scope scope, String topLevelClass, Locator locator) {
        SourceText text = new SourceText(body);
        ParseResult<BlockStmt> parsed = Syntax.parser().parseBlock(text.plain());
        if (!parsed.isSuccessful()) {
            int offset = parsed.getProblem(0)
                    .getLocation()
                    .flatMap(tokens -> tokens.getBegin().getRange())
                    .map(range -> text.offset(range.begin))
                    .orElse(0);
            throw Problem.CONSTRUCT.at(locator.locate(offset, offset, null), "this syntax", "Write it in Java 17's");
        }
        return new MethodSource(
                parsed.getResult().orElseThrow(), parameterNames, scope, topLevelClass, (node, caller) -> {
                    Range range = node.getRange().orElseThrow();
                    return locator.locate(text.offset(range.begin), text.offset(range.end.right(1)), caller);
                });
    }

    BlockStmt body() {
        return body;
    }

    List<String> parameterNames() {
        return parameterNames;
    }

    Scope scope() {
        return scope;
    }

    String topLevelClass() {
        return topLevelClass;
    }

    int returns() {
        return returns;
    }

    Location locate(Node node, @Nullable Location caller) {
        return locations.apply(node, caller);
    }

    /** {@return whether any variable of this name is assigned after its declaration} */
    boolean assigns(String name) {
        return assignedNames.contains(name);
    }
}
