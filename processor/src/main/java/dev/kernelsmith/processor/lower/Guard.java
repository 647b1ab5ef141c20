package dev.kernelsmith.processor.lower;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.processor.check.Uniformity;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Program;
import dev.kernelsmith.processor.ir.Shape;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Keeps the invocations past the grid from doing harm. */
final class Guard {
    private final Uniformity uniformity;

    private Guard(Uniformity uniformity) {
        this.uniformity = uniformity;
    }

    static List<Stmt> apply(Program program, Uniformity uniformity, Shape workgroup) {
        Signature signature = program.signature();
        Expr runs = Program.inGrid(EnumSet.allOf(Axis.class));
        List<Stmt> body = program.body();
        if (program.cooperative()) {
            Expr group = new Input.Id(Input.IdKind.WORKGROUP_ID, Axis.X);
            runs = signature.isFolded()
                    ? Exprs.within(group, new Input.Id(Input.IdKind.WORKGROUP_COUNT, Axis.X))
                    : Constant.TRUE;
            body = new Guard(uniformity).guard(body);
        }
        List<Stmt> exit = runs.equals(Constant.TRUE)
                ? List.of()
                : List.of(Code.breakIf(
                        signature.at(), Exprs.not(runs), program.main().exit()));
        Set<Axis> axes = signature.axes();
        return Code.rewriteExprs(
                Code.concat(exit, withoutRegions(body)),
                part -> part instanceof Input.Id id && !axes.contains(id.axis()) && workgroup.along(id.axis()) == 1
                        ? onFlatAxis(id)
                        : part);
    }

    static List<Stmt> withoutRegions(List<Stmt> code) {
        return Code.rewrite(
                code, statement -> statement instanceof Stmt.Region region ? region.body() : List.of(statement));
    }

    private static Expr onFlatAxis(Input.Id id) {
        boolean isExtent = id.kind() == Input.IdKind.GRID_SIZE || id.kind() == Input.IdKind.WORKGROUP_COUNT;
        return isExtent ? Constant.ONE : Constant.ZERO;
    }

    private List<Stmt> guard(List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt statement : code) {
            if (statement instanceof Stmt.Region region && region.isWrite()) {
                out.addAll(statement(region));
                continue;
            }
            Set<Axis> axes = uniformity.ownItemAxes(statement);
            if (axes.isEmpty()) out.add(Code.mapBodies(statement, this::guard));
            else nestedWrite((Stmt.Write) statement, Program.inGrid(axes), out);
        }
        return out;
    }

    private List<Stmt> statement(Stmt.Region region) {
        Stmt write = Code.last(region.body());
        Set<Axis> axes = uniformity.ownItemAxes(write);
        List<Stmt> body = guard(region.body().subList(0, region.body().size() - 1));
        body.add(write);
        if (axes.isEmpty()) return body;
        Expr inGrid = Program.inGrid(axes);
        if (!Code.cooperates(body)) return List.of(new Stmt.If(region.at(), inGrid, body));
        return attend(inGrid, body);
    }

    /** Skips all but the regions that the front end has marked as attended, and the way to them. */
    private static List<Stmt> attend(Expr inGrid, List<Stmt> code) {
        List<Stmt> out = new ArrayList<>();
        for (Stmt step : code) {
            List<Stmt> alone = List.of(step);
            boolean isAttended = Code.cooperates(alone) || Code.contains(alone, Stmt.Region.class::isInstance);
            boolean branches = step instanceof Stmt.If || step instanceof Stmt.Block;
            if (branches && (isAttended || !Code.escapes(alone).isEmpty()))
                out.add(Code.mapBodies(step, body -> attend(inGrid, body)));
            else if (isAttended || step instanceof Stmt.Break) out.add(step);
            else out.addAll(onlyIf(inGrid, step));
        }
        return out;
    }

    /** Skips a write that is part of a larger expression, and its bounds check. */
    private static void nestedWrite(Stmt.Write write, Expr inGrid, List<Stmt> out) {
        Expr inside = Exprs.within(write.index(), write.array().length());
        for (int i = out.size() - 1; i >= 0; i--) {
            if (!(out.get(i) instanceof Stmt.Check check)) continue;
            if (check.holds().equals(inside)) out.set(i, new Stmt.If(check.at(), inGrid, List.of(check)));
            break;
        }
        out.addAll(onlyIf(inGrid, write));
    }

    /** Skips a step, keeping what it declares in scope. */
    private static List<Stmt> onlyIf(Expr condition, Stmt step) {
        Location at = step.at();
        if (step instanceof Stmt.Declare || step instanceof Stmt.DeclareArray) return List.of(step);
        if (!(step instanceof Stmt.Definition definition)) return List.of(new Stmt.If(at, condition, List.of(step)));
        Variable result = definition.variable();
        Variable inner = new Variable(result.name(), result.type());
        return List.of(
                new Stmt.Declare(at, result, Constant.zero(result.type())),
                new Stmt.If(at, condition, List.of(definition.defining(inner), new Stmt.Assign(at, result, inner))));
    }
}
