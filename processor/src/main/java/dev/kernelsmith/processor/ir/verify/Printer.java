package dev.kernelsmith.processor.ir.verify;

import static java.util.Map.entry;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes code for people to read, much like Java. A name that stands for several things gets a number: {@code sum'2}. */
public final class Printer {
    private static final Map<Op, String> INFIX = Map.ofEntries(
            entry(Op.ADD, "+"),
            entry(Op.SUBTRACT, "-"),
            entry(Op.MULTIPLY, "*"),
            entry(Op.DIVIDE, "/"),
            entry(Op.REMAINDER, "%"),
            entry(Op.DIVIDE_UNSIGNED, "/u"),
            entry(Op.REMAINDER_UNSIGNED, "%u"),
            entry(Op.AND, "&"),
            entry(Op.OR, "|"),
            entry(Op.XOR, "^"),
            entry(Op.SHIFT_LEFT, "<<"),
            entry(Op.SHIFT_RIGHT, ">>"),
            entry(Op.SHIFT_RIGHT_UNSIGNED, ">>>"),
            entry(Op.EQUAL, "=="),
            entry(Op.NOT_EQUAL, "!="),
            entry(Op.LESS, "<"),
            entry(Op.LESS_OR_EQUAL, "<="),
            entry(Op.GREATER, ">"),
            entry(Op.GREATER_OR_EQUAL, ">="),
            entry(Op.UNSIGNED_LESS, "<u"));

    private static final String INDENT = "    ";

    private final Map<Object, String> names = new HashMap<>();
    private final Map<String, Integer> uses = new HashMap<>();
    private final StringBuilder out = new StringBuilder();

    private Printer() {}

    public static String print(Routine routine) {
        Printer printer = new Printer();
        printer.names.put(routine.exit(), "exit");
        printer.uses.put("exit", 1);
        String parameters = routine.parameters().stream().map(printer::typed).collect(Collectors.joining(", "));
        printer.out.append(routine.name()).append('(').append(parameters).append(") {\n");
        printer.statements(routine.body(), INDENT);
        Variable result = routine.result();
        return printer.out + (result == null ? "}\n" : "} returns " + printer.expression(result) + "\n");
    }

    /** {@return the statement without its bodies} */
    static String firstLine(Stmt statement) {
        return new Printer().head(statement);
    }

    private void statements(List<Stmt> code, String indent) {
        for (Stmt statement : code) {
            out.append(indent).append(head(statement));
            List<List<Stmt>> bodies = statement.bodies();
            for (int i = 0; i < bodies.size(); i++) {
                if (i > 0 && bodies.get(i).isEmpty()) continue;
                out.append(i == 0 ? " {\n" : " else {\n");
                statements(bodies.get(i), indent + INDENT);
                out.append(indent).append('}');
            }
            out.append('\n');
        }
    }

    private String head(Stmt statement) {
        List<Expr> operands = statement.operands();
        return switch (statement.tag()) {
            case DECLARE -> typed(((Stmt.Declare) statement).variable()) + " = " + list(operands);
            case DECLARE_ARRAY -> {
                Stmt.DeclareArray declare = (Stmt.DeclareArray) statement;
                Array array = declare.array();
                yield array.element() + "[" + array.fixedLength() + "] " + name(array)
                        + (declare.cleared() ? "" : " uncleared");
            }
            case ASSIGN -> expression(((Stmt.Assign) statement).variable()) + " = " + list(operands);
            case STORE -> element((Stmt.Store) statement) + " = " + expression(operands.get(1));
            case ATOMIC -> {
                Stmt.Atomic atomic = (Stmt.Atomic) statement;
                yield typed(atomic.variable()) + " = atomic." + word(atomic.op()) + "("
                        + element(atomic) + (atomic.changes() ? ", " : "") + list(operands.subList(1, operands.size()))
                        + ")";
            }
            case CHECK -> "check " + expression(operands.get(0)) + " else " + site(((Stmt.Check) statement).site());
            case WARN -> "warn " + site(((Stmt.Warn) statement).site());
            case PRINT ->
                "print \"" + ((Stmt.Print) statement).text().format().replace("\n", "\\n") + "\" " + list(operands);
            case BARRIER -> ((Stmt.Barrier) statement).buffers() ? "barrier shared, buffers" : "barrier shared";
            case COLLECTIVE -> {
                Stmt.Collective collective = (Stmt.Collective) statement;
                yield typed(collective.variable()) + (collective.subgroup() ? " = subgroup." : " = workgroup.")
                        + word(collective.op()) + "(" + list(operands) + ")";
            }
            case IF -> "if " + list(operands);
            case BLOCK -> "block " + name(((Stmt.Block) statement).label());
            case LOOP -> {
                Label label = ((Stmt.Loop) statement).label();
                yield "loop " + name(label) + (label.kind() == Label.Kind.PLAIN ? "" : " " + word(label.kind()));
            }
            case BREAK -> "break " + name(((Stmt.Break) statement).label());
            case REGION -> "region " + word(((Stmt.Region) statement).kind());
        };
    }

    private String expression(Expr expr) {
        return switch (expr.tag()) {
            case CONSTANT -> literal((Constant) expr);
            case VARIABLE -> name(expr);
            case INPUT -> input((Input) expr);
            case APPLY -> operation((Expr.Apply) expr);
            case LOAD -> element(((Expr.Load) expr).array(), expr.operand(0), ((Expr.Load) expr).proven());
            case CALL -> ((Expr.Call) expr).routine().name() + "(" + list(expr.operands()) + ")";
        };
    }

    private String operation(Expr.Apply apply) {
        String infix = INFIX.get(apply.op());
        if (infix != null) return operand(apply.operand(0)) + " " + infix + " " + operand(apply.operand(1));
        boolean changesType = apply.is(Op.CONVERT) || apply.is(Op.REINTERPRET);
        return word(apply.op()) + (changesType ? "<" + apply.type() + ">(" : "(") + list(apply.operands()) + ")";
    }

    private String operand(Expr expr) {
        return expr instanceof Expr.Apply apply && INFIX.containsKey(apply.op())
                ? "(" + expression(expr) + ")"
                : expression(expr);
    }

    private String input(Input input) {
        return switch (input.origin()) {
            case ID -> "$" + word(((Input.Id) input).kind()) + "." + word(((Input.Id) input).axis());
            case ARGUMENT -> "$" + ((Input.Argument) input).name();
            case LENGTH -> {
                Input.Length length = (Input.Length) input;
                yield name(length.array()) + "[]".repeat(length.dimension()) + ".length";
            }
            case ASSERTIONS_ENABLED -> "$asserts(" + ((Input.AssertionsEnabled) input).owner() + ")";
            case START -> ((Input.Start) input).array().name() + ".start";
            case TILE_ARRAY -> name(((Input.TileArray) input).array());
            case MISROUNDS_DOUBLES, LIBRARY_CHOICE, TENSOR_CORES -> "$" + word(input.origin());
            case RECIPROCAL -> {
                Input.Reciprocal part = (Input.Reciprocal) input;
                yield (part.isShift() ? "$shift(" : "$factor(") + input(part.divisor()) + ")";
            }
            case PLACE -> "$" + word((Input.Place) input);
        };
    }

    private static String literal(Constant constant) {
        return switch (constant.type()) {
            case BOOLEAN -> String.valueOf(constant.isTrue());
            case BYTE, SHORT, CHAR, INT -> String.valueOf(constant.intValue());
            case LONG -> constant.bits() + "L";
            case FLOAT -> (float) constant.realValue() + "f";
            case DOUBLE -> String.valueOf(constant.realValue());
        };
    }

    private static String site(FaultSite site) {
        return word(site.tag()) + " at " + site.file() + ":" + site.line();
    }

    private String element(Stmt.Write write) {
        return element(write.array(), write.index(), write.proven());
    }

    /** A question mark says that the index may be outside the array. */
    private String element(Array array, Expr index, boolean proven) {
        return name(array) + "[" + expression(index) + (proven ? "]" : "]?");
    }

    private String list(List<Expr> values) {
        return values.stream().map(this::expression).collect(Collectors.joining(", "));
    }

    private String typed(Variable variable) {
        return variable.type() + " " + name(variable);
    }

    /** @param named a variable, an array or a label */
    private String name(Object named) {
        return names.computeIfAbsent(named, key -> {
            int use = uses.merge(key.toString(), 1, Integer::sum);
            return use == 1 ? key.toString() : key + "'" + use;
        });
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
