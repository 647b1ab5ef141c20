package dev.kernelsmith.processor.source.parse;

import com.github.javaparser.ast.Node;
import com.github.javaparser.ast.expr.Expression;
import com.github.javaparser.ast.expr.FieldAccessExpr;
import com.github.javaparser.ast.expr.InstanceOfExpr;
import com.github.javaparser.ast.expr.LambdaExpr;
import com.github.javaparser.ast.expr.NameExpr;
import com.github.javaparser.ast.stmt.BlockStmt;
import com.github.javaparser.ast.stmt.ExplicitConstructorInvocationStmt;
import com.github.javaparser.ast.stmt.ExpressionStmt;
import com.github.javaparser.ast.stmt.LocalRecordDeclarationStmt;
import com.github.javaparser.ast.stmt.ReturnStmt;
import com.github.javaparser.ast.stmt.Statement;
import dev.kernelsmith.processor.diagnostic.Location;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The parsed body of a method, constructor or lambda, with all that is needed to understand it. */
public final class MethodSource {
    /** Makes the location of a range of the body's text. */
    public interface Locator {
        public Location locate(int start, int end, @Nullable Location caller);
    }

    /**
     * What a method shares with its lambdas.
     *
     * @param topLevelClass the binary name of the outermost class, which decides whether assertions are enabled
     * @param typeArguments by the name of each type variable, that of its class
     */
    public record Setting(
            Scope scope,
            String topLevelClass,
            BiFunction<Node, @Nullable Location, Location> locations,
            Map<String, String> typeArguments) {
        public Setting(Scope scope, String topLevelClass, BiFunction<Node, @Nullable Location, Location> locations) {
            this(scope, topLevelClass, locations, Map.of());
        }

        public Setting in(Scope inner) {
            return new Setting(inner, topLevelClass, locations, typeArguments);
        }
    }

    /** Only as a constructor does the parser take a body that calls {@code this(...)}. */
    private static final String CONSTRUCTOR_HEAD = "C()";

    private final Statement body;
    private final List<String> parameterNames;
    private final Setting setting;
    private final List<Statement> statements;
    private final @Nullable Expression result;
    private final Set<String> assignedNames = new HashSet<>();
    private boolean setsFields;
    private boolean testsClasses;

    /** @param body a block, or the expression of a lambda, which is its result if {@code hasResult} */
    public MethodSource(Statement body, boolean hasResult, List<String> parameterNames, Setting setting) {
        this.body = body;
        this.parameterNames = parameterNames;
        this.setting = setting;
        body.walk(node -> {
            Expression target = Syntax.assignedBy(node);
            if (target instanceof NameExpr name) assignedNames.add(name.getNameAsString());
            testsClasses |= node instanceof InstanceOfExpr;
            setsFields |= (node instanceof ExplicitConstructorInvocationStmt
                            || (target instanceof FieldAccessExpr field
                                    && field.getScope().isThisExpr()))
                    && Syntax.belongsTo(node, body);
        });
        List<Statement> all = body instanceof BlockStmt block ? block.getStatements() : List.of(body);
        result = hasResult && body instanceof ExpressionStmt value ? value.getExpression() : onlyResult(all);
        statements = all.subList(0, all.size() - (result == null ? 0 : 1));
    }

    /** @param body the text of the block, as it stands in the file */
    public static MethodSource parse(
            CharSequence body, List<String> parameterNames, Scope scope, String topLevelClass, Locator locator) {
        Excerpt excerpt = new Excerpt(CONSTRUCTOR_HEAD, body, "", locator);
        return new MethodSource(
                excerpt.parse().asConstructorDeclaration().getBody(),
                false,
                parameterNames,
                new Setting(scope, topLevelClass, excerpt::locate));
    }

    /** {@return the body of a constructor that javac supplies, which lies where it is called} */
    public static MethodSource empty(Scope scope, Location call) {
        return new MethodSource(new BlockStmt(), false, List.of(), new Setting(scope, "", (node, caller) -> call));
    }

    /** {@return the first value of a field, as the {@link #result} of a body} */
    public static MethodSource parseInitialiser(
            CharSequence value, Scope scope, String topLevelClass, Locator locator) {
        Excerpt excerpt = new Excerpt("T t=", value, ";", locator);
        Expression parsed = excerpt.parse()
                .asFieldDeclaration()
                .getVariable(0)
                .getInitializer()
                .orElseThrow();
        ExpressionStmt body = new ExpressionStmt(parsed);
        body.setRange(parsed.getRange().orElseThrow());
        return new MethodSource(body, true, List.of(), new Setting(scope, topLevelClass, excerpt::locate));
    }

    /** {@return the body of a generic method, with a class for each type variable} */
    public MethodSource with(Map<String, String> typeArguments) {
        if (typeArguments.isEmpty()) return this;
        return new MethodSource(
                body,
                false,
                parameterNames,
                new Setting(setting.scope(), setting.topLevelClass(), setting.locations(), typeArguments));
    }

    /** @param scope that of the place where the lambda stands */
    public MethodSource lambda(LambdaExpr lambda, boolean hasResult, Scope scope) {
        List<String> names = lambda.getParameters().stream()
                .map(parameter -> parameter.getNameAsString())
                .toList();
        return new MethodSource(lambda.getBody(), hasResult, names, setting.in(scope));
    }

    /** {@return the value of the last statement, if that is the only {@code return}} */
    private @Nullable Expression onlyResult(List<Statement> all) {
        if (all.isEmpty() || !(all.get(all.size() - 1) instanceof ReturnStmt last)) return null;
        return returns(body) == 1 ? last.getExpression().orElse(null) : null;
    }

    private static int returns(Node node) {
        if (node instanceof Expression || node instanceof LocalRecordDeclarationStmt) return 0;
        return node instanceof ReturnStmt
                ? 1
                : node.getChildNodes().stream().mapToInt(MethodSource::returns).sum();
    }

    /** {@return the statements that come before any {@link #result}} */
    public List<Statement> statements() {
        return statements;
    }

    /** {@return the expression that ends the body, if there is no other way out} */
    @Nullable
    public Expression result() {
        return result;
    }

    public List<String> parameterNames() {
        return parameterNames;
    }

    public Setting setting() {
        return setting;
    }

    public String topLevelClass() {
        return setting.topLevelClass();
    }

    public Location locate(Node node, @Nullable Location caller) {
        return setting.locations().apply(node, caller);
    }

    public Location start() {
        return locate(body, null);
    }

    /** {@return whether any variable of this name is assigned after its declaration} */
    public boolean assigns(String name) {
        return assignedNames.contains(name);
    }

    /** {@return whether {@code instanceof} occurs anywhere in the body} */
    public boolean testsClasses() {
        return testsClasses;
    }

    /** {@return whether this is a constructor that is not compact} */
    public boolean setsFields() {
        return setsFields;
    }
}
