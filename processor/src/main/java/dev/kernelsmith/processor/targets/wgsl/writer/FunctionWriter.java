package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.processor.diagnostic.Limit;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import dev.kernelsmith.processor.optimise.vectors.StoreGathering;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes the statements of one routine. */
final class FunctionWriter {
    /**
     * In a block, or a loop that ends in a break, Mesa nests the code after each break in a condition, and its
     * software driver ignores conditions more than 80 deep.
     */
    private static final int MOST_NESTABLE_BREAKS = 12;

    private final ShaderParts shader;
    private final String name;
    private final Routine routine;
    private final ExpressionWriter expressions;
    private final Set<Variable> mutable;
    private final List<Stmt> body;
    private final Lines out = new Lines();
    private @Nullable Location place;

    FunctionWriter(ShaderParts shader, String name, Routine routine) {
        this.name = name;
        this.shader = shader;
        this.routine = routine;
        body = routine.body();
        expressions = new ExpressionWriter(shader);
        mutable = Code.assigned(body);
    }

    String write(List<? extends Expr> parameters) {
        String list = parameters.stream()
                .map(parameter -> expressions.write(parameter) + ": " + Spelling.type(parameter.type()))
                .collect(Collectors.joining(", "));
        Variable result = routine.result();
        String returns = result == null ? "" : " -> " + Spelling.type(result.type());
        out.braced("fn " + name + "(" + list + ")" + returns, () -> {
            statements(body);
            if (result != null && (body.isEmpty() || !(Code.last(body) instanceof Stmt.Break))) leave();
        });
        return out.toString();
    }

    private void statements(List<Stmt> code) {
        for (int i = 0; i < code.size(); i++) {
            Stmt statement = code.get(i);
            Limit.NESTING.check(out.depth(), statement.at());
            pointAt(statement.at());
            List<Stmt.Store> vector = StoreGathering.wholeVector(code, i);
            if (vector.isEmpty()) {
                statement(statement);
            } else {
                out.add(expressions.storeVector(vector) + ";");
                i += vector.size() - 1;
            }
            // naga refuses code after a jump.
            if (statement instanceof Stmt.Break) return;
        }
    }

    private void pointAt(Location at) {
        if (routine.result() != null
                || (place != null && place.line() == at.line() && place.file().equals(at.file()))) return;
        place = at;
        out.comment(at.toString());
    }

    private void statement(Stmt statement) {
        List<Expr> operands = statement.operands();
        switch (statement.tag()) {
            case DECLARE -> define((Stmt.Definition) statement, () -> expressions.bare(operands.get(0)));
            case ATOMIC -> update((Stmt.Atomic) statement);
            case COLLECTIVE -> define((Stmt.Definition) statement, () -> collective((Stmt.Collective) statement));
            case ASSIGN ->
                out.add(expressions.write(((Stmt.Assign) statement).variable()) + " = "
                        + expressions.bare(operands.get(0)) + ";");
            case DECLARE_ARRAY -> {
                WgslArray array = expressions.local(((Stmt.DeclareArray) statement).array());
                out.add("var " + array.name() + " = " + array.type() + "();");
            }
            case STORE -> out.add(expressions.store((Stmt.Store) statement) + ";");
            case CHECK -> {
                Stmt.Check check = (Stmt.Check) statement;
                shader.reports()
                        .check(
                                check.site(),
                                expressions.write(check.holds()),
                                expressions.words(check.values()),
                                shader.helpers(),
                                out);
            }
            case WARN -> shader.reports().warn(((Stmt.Warn) statement).site(), shader.helpers(), out);
            case PRINT ->
                shader.reports()
                        .print(((Stmt.Print) statement).text(), expressions.words(operands), shader.helpers(), out);
            case BARRIER ->
                out.add((((Stmt.Barrier) statement).buffers() ? "storageBarrier(); " : "") + "workgroupBarrier();");
            case IF -> choose((Stmt.If) statement);
            case BLOCK, LOOP -> labelled((Stmt.Labelled) statement);
            case BREAK -> {
                if (((Stmt.Break) statement).label() == routine.exit()) leave();
                else out.add("break;");
            }
            case REGION -> throw new IllegalStateException("The guard has left a region");
        }
    }

    private void labelled(Stmt.Labelled statement) {
        List<Stmt> code = statement.body();
        boolean endsInBreak = Code.endsInBreakTo(code, statement.label());
        if ((endsInBreak || statement instanceof Stmt.Block)
                && Code.countBreaksTo(code, statement.label()) > MOST_NESTABLE_BREAKS) {
            Expr always = Exprs.of(Op.EQUAL, Exprs.of(Op.OPAQUE, Constant.ZERO), Constant.ZERO);
            List<Stmt> once = Code.concat(
                    code.subList(0, code.size() - (endsInBreak ? 1 : 0)),
                    List.of(Code.breakIf(statement.at(), always, statement.label())));
            out.braced("loop", () -> statements(once));
        } else if (statement instanceof Stmt.Block) {
            out.braced("switch 0i", () -> out.braced("default:", () -> statements(code)));
        } else {
            out.braced("loop", () -> statements(code));
        }
    }

    private void define(Stmt.Definition definition, Supplier<String> value) {
        Variable variable = definition.variable();
        // A constant under `let` would make its uses constant expressions in some compilers, and those can fail.
        boolean isVariable =
                mutable.contains(variable) || (definition instanceof Stmt.Declare s && s.value() instanceof Constant);
        out.add((isVariable ? "var " : "let ") + expressions.write(variable) + " = " + value.get() + ";");
    }

    private void update(Stmt.Atomic atomic) {
        if (shader.memory().givesOldValue(atomic.array())) define(atomic, () -> expressions.update(atomic));
        else out.add(expressions.update(atomic) + ";");
    }

    private String collective(Stmt.Collective collective) {
        if (collective.loadsTogether() && collective.operands().get(0) instanceof Expr.Load first)
            return shader.memory().storage(first.array()).loadFirstTogether();
        String value = expressions.bare(collective.operands().get(0));
        return switch (collective.op()) {
            case SUM -> "subgroupAdd(" + value + ")";
            case MIN -> "subgroupMin(" + value + ")";
            case MAX -> "subgroupMax(" + value + ")";
            case EXCLUSIVE_SUM -> "subgroupExclusiveAdd(" + value + ")";
            case INCLUSIVE_SUM -> "subgroupInclusiveAdd(" + value + ")";
            case ANY -> "subgroupAny(" + value + ")";
            case ALL -> "subgroupAll(" + value + ")";
            case PICK ->
                "subgroupShuffle(" + value + ", "
                        + expressions.unsigned(collective.operands().get(1)) + ")";
            case BALLOT_LOW -> "i32(subgroupBallot(" + value + ").x)";
            case BALLOT_HIGH -> "i32(subgroupBallot(" + value + ").y)";
            case TILE_START, TILE_LOAD, TILE_LOAD_TURNED, TILE_HALVES, TILE_BFLOAT16, TILE_NEXT ->
                throw new IllegalStateException("WGSL has no tensor cores");
            case UNANIMOUS ->
                "subgroupAdd(i32(subgroupBroadcastFirst(%s) == %1$s)) == %s"
                        .formatted(
                                value, expressions.write(collective.operands().get(1)));
        };
    }

    private void choose(Stmt.If choice) {
        out.add("if (" + expressions.bare(choice.condition()) + ") {");
        out.indented(() -> statements(choice.then()));
        if (!choice.otherwise().isEmpty()) {
            out.add("} else {");
            out.indented(() -> statements(choice.otherwise()));
        }
        out.add("}");
    }

    private void leave() {
        Variable result = routine.result();
        out.add(result == null ? "return;" : "return " + expressions.write(result) + ";");
    }
}
