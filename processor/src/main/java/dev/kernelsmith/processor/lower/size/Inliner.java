package dev.kernelsmith.processor.lower.size;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Copier;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;

/** Writes library routines out where they are called, so that the calls in them can be shared. */
final class Inliner {
    private Inliner() {}

    static List<Stmt> inline(List<Stmt> code, Predicate<Routine> isInlined) {
        return Code.rewrite(code, statement -> {
            List<Stmt> before = new ArrayList<>();
            Stmt rest = Code.mapOperands(
                    statement,
                    operand -> operand.map(part -> part instanceof Expr.Call call && isInlined.test(call.routine())
                            ? write(call, statement.at(), before)
                            : part));
            return before.isEmpty() ? List.of(rest) : Code.concat(inline(before, isInlined), List.of(rest));
        });
    }

    /** {@return the body, with the result declared in its first statement} */
    static List<Stmt> withResultFirst(Routine routine) {
        Variable result = Objects.requireNonNull(routine.result());
        List<Stmt> code = new ArrayList<>();
        code.add(new Stmt.Declare(routine.body().get(0).at(), result, Constant.zero(result.type())));
        for (Stmt statement : routine.body()) {
            code.add(
                    statement instanceof Stmt.Declare declare && declare.variable() == result
                            ? new Stmt.Assign(declare.at(), result, declare.value())
                            : statement);
        }
        return code;
    }

    private static Expr write(Expr.Call call, Location at, List<Stmt> before) {
        Routine routine = call.routine();
        Map<Expr, Expr> arguments = new HashMap<>();
        for (int i = 0; i < call.operands().size(); i++) {
            Variable parameter = routine.parameters().get(i);
            Expr value = call.operand(i);
            arguments.put(
                    parameter, value.operands().isEmpty() ? value : Code.declare(before, at, parameter.name(), value));
        }
        List<Stmt> body = withResultFirst(routine);
        List<Stmt> copy = Copier.copy(
                Code.concat(body.subList(0, 1), Code.block(at, routine.exit(), body.subList(1, body.size()))));
        before.addAll(Code.rewriteExprs(copy, part -> arguments.getOrDefault(part, part)));
        return ((Stmt.Declare) copy.get(0)).variable();
    }
}
