package dev.kernelsmith.processor.source;

import com.github.javaparser.ParseResult;
import com.github.javaparser.Position;
import com.github.javaparser.Range;
import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.body.BodyDeclaration;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** The parsed body of a method, constructor or lambda, with all that is needed to understand it. */
public final class MethodSource {
    /** Makes the location of a range of the body's text. */
    public interface Locator {
        Location locate(int start, int end, @Nullable Location caller);
    }

    /**
     * What a method shares with its lambdas.
     *
     * @param topLevelClass the binary name of the outermost class, which decides whether assertions are enabled
     */
    record Setting(Scope scope, String topLevelClass, BiFunction<Node, @Nullable Location, Location> locations) {}

    /** Only as a constructor does the parser take a body that calls {@code this(...)}. */
    private static final String CONSTRUCTOR_HEAD = "C()";

    private final Statement body;
    private final List<String> parameterNames;
    private final Setting setting;
    private final List<Statement> statements;
    private final @Nullable Expression result;
    private final Set<String> assignedNames = new HashSet<>();
    private boolean setsFields;

    /** @param body a block, or the expression of a lambda, which is its result if {@code hasResult} */
    MethodSource(Statement body, boolean hasResult, List<String> parameterNames, Setting setting) {
        this.body = body;
        this.parameterNames = parameterNames;
        this.setting = setting;
        body.walk(node -> {
            Expression target = Syntax.assignedBy(node);
            if (target instanceof NameExpr name) assignedNames.add(name.getNameAsString());
            setsFields |= node instanceof ExplicitConstructorInvocationStmt
                    || (target instanceof FieldAccessExpr field
                            && field.getScope().isThisExpr());
        });
        List<Statement> all = body instanceof BlockStmt block ? block.getStatements() : List.of(body);
        result = hasResult && body instanceof ExpressionStmt value ? value.getExpression() : onlyResult(all);
        statements = all.subList(0, all.size() - (result == null ? 0 : 1));
    }

    /** @param body the text of the block, as it stands in the file */
    public static MethodSource parse(
            CharSequence body, List<String> parameterNames, Scope scope, String topLevelClass, Locator locator) {
        SourceText text = new SourceText(CONSTRUCTOR_HEAD + body);
        ToIntFunction<Position> offsets = position -> Math.max(0, text.offset(position) - CONSTRUCTOR_HEAD.length());
        ParseResult<BodyDeclaration<?>> parsed = Syntax.parser().parseBodyDeclaration(text.plain());
        if (!parsed.isSuccessful()) {
            int offset = parsed.getProblem(0)
                    .getLocation()
                    .flatMap(tokens -> tokens.getBegin().getRange())
                    .map(range -> offsets.applyAsInt(range.begin))
                    .orElse(0);
            throw Problem.CONSTRUCT.at(locator.locate(offset, offset, null), "this syntax", "Write it in Java 17's");
        }
        Setting setting = new Setting(scope, topLevelClass, (node, caller) -> {
            Range range = node.getRange().orElseThrow();
            return locator.locate(offsets.applyAsInt(range.begin), offsets.applyAsInt(range.end.right(1)), caller);
        });
        return new MethodSource(
                parsed.getResult().orElseThrow().asConstructorDeclaration().getBody(), false, parameterNames, setting);
    }

    MethodSource lambda(LambdaExpr lambda, boolean hasResult) {
        List<String> names = lambda.getParameters().stream()
                .map(parameter -> parameter.getNameAsString())
                .toList();
        return new MethodSource(lambda.getBody(), hasResult, names, setting);
    }

    /** {@return the value of the last statement, if that is the only {@code return}} */
    private @Nullable Expression onlyResult(List<Statement> all) {
        if (all.isEmpty() || !(all.get(all.size() - 1) instanceof ReturnStmt last)) return null;
        return returns(body) == 1 ? last.getExpression().orElse(null) : null;
    }

    private static int returns(Node node) {
        if (node instanceof Expression) return 0;
        return node instanceof ReturnStmt
                ? 1
                : node.getChildNodes().stream().mapToInt(MethodSource::returns).sum();
    }

    /** {@return the statements that come before any {@link #result}} */
    List<Statement> statements() {
        return statements;
    }

    /** {@return the expression that ends the body, if there is no other way out} */
    @Nullable
    Expression result() {
        return result;
    }

    List<String> parameterNames() {
        return parameterNames;
    }

    Scope scope() {
        return setting.scope();
    }

    String topLevelClass() {
        return setting.topLevelClass();
    }

    Location locate(Node node, @Nullable Location caller) {
        return setting.locations().apply(node, caller);
    }

    Location start() {
        return locate(body, null);
    }

    /** {@return whether any variable of this name is assigned after its declaration} */
    boolean assigns(String name) {
        return assignedNames.contains(name);
    }

    /** {@return whether this is a constructor that is not compact} */
    boolean setsFields() {
        return setsFields;
    }
}
