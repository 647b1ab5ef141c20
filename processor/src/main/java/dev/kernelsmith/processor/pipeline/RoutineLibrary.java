package dev.kernelsmith.processor.pipeline;

import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.RoutineSource;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.targets.Target;
import dev.kernelsmith.processor.targets.Trait;
import dev.kernelsmith.processor.targets.VariantPlan;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The math library's routines for one target. Each goes through its stages once in a compilation, on any thread. */
final class RoutineLibrary implements RoutineSource {
    private final RoutineSource source;
    private final Target target;
    private final boolean hasSpecifiedFloats;
    private final Job job;
    private final Map<Routine, Routine> optimised = new HashMap<>();
    private final Map<Routine, Routine> finished = new HashMap<>();

    RoutineLibrary(Target target, Options options, boolean exactFloats, RoutineSource source) {
        this.source = source;
        this.target = target;
        hasSpecifiedFloats = target.has(Trait.SPECIFIED_FLOATS) && !exactFloats;
        job = new Job(options, this, null, VariantPlan.PLAIN);
    }

    Target target() {
        return target;
    }

    /** {@return the code with each call led to the optimised routine, and the questions about the device answered} */
    List<Stmt> link(List<Stmt> code) {
        return Code.rewriteExprs(code, this::linked);
    }

    /** {@return the optimised routine} */
    @Override
    public Routine routine(String method) {
        return optimised(source.routine(method));
    }

    private Expr linked(Expr part) {
        if (part instanceof Input.MisroundsDoubles && target.has(Trait.EMULATES_FEATURES)) return Constant.FALSE;
        if (part instanceof Input.LibraryChoice choice) return holds(choice) ? Constant.TRUE : Constant.FALSE;
        return part instanceof Expr.Call call ? new Expr.Call(optimised(call.routine()), call.operands()) : part;
    }

    private boolean holds(Input.LibraryChoice choice) {
        return switch (choice) {
            case SPECIFIED_FLOATS -> hasSpecifiedFloats;
            case EMULATED_DOUBLES -> target.has(Trait.EMULATES_FEATURES);
        };
    }

    /** {@return the final form of each routine that linked code reaches, in the order of first use} */
    Map<Routine, Routine> calledBy(Routine caller) {
        Map<Routine, Routine> called = new LinkedHashMap<>();
        collect(caller, called);
        return called;
    }

    private void collect(Routine caller, Map<Routine, Routine> called) {
        Code.forEachExpr(caller.body(), part -> {
            if (!(part instanceof Expr.Call call) || called.containsKey(call.routine())) return;
            Routine routine = finished(call.routine());
            called.put(call.routine(), routine);
            collect(routine, called);
        });
    }

    /** The stages call back for the routines that this one calls, which {@code computeIfAbsent} does not allow. */
    private synchronized Routine optimised(Routine routine) {
        Routine known = optimised.get(routine);
        if (known == null) {
            known = job.run(routine, Stage.Group.SIMPLIFY, Stage.Group.MEMORY, Stage.Group.SHAPE);
            optimised.put(routine, known);
        }
        return known;
    }

    private synchronized Routine finished(Routine routine) {
        return finished.computeIfAbsent(routine, key -> job.run(key, Stage.Group.FUNCTION));
    }
}
