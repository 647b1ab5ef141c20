package dev.kernelsmith.processor.lower;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.processor.check.Checks;
import dev.kernelsmith.processor.check.Uniformity;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Program;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Shape;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.optimise.Optimiser;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes a kernel from the front end to its variants. */
public final class Lowering {
    /** A row of 32 lets each warp read neighbouring elements. */
    private static final Shape CHOSEN_2D = new Shape(32, 8, 1);

    private final Optimiser optimiser;

    public Lowering(Optimiser optimiser) {
        this.optimiser = optimiser;
    }

    /** @throws CompileError if the kernel fails a check */
    public Lowered lower(Program program) {
        Signature signature = program.signature();
        Uniformity uniformity = new Uniformity(program);
        Checks.run(program, uniformity);

        Shape workgroup = workgroup(program);
        Label exit = program.main().exit();
        Set<Label> uniformLoops = Code.all(program.body(), Stmt.Loop.class).stream()
                .filter(uniformity::isUniform)
                .map(Stmt.Loop::label)
                .collect(Collectors.toSet());
        List<Stmt> guarded = Lockstep.mark(Guard.apply(program, uniformity, workgroup), exit, uniformLoops);
        List<Stmt> optimised =
                optimiser.optimise(program.main().with(guarded), workgroup).body();
        List<Stmt> body =
                Code.concat(Zeroing.prologue(optimised, workgroup, signature.at()), FaultExits.apply(optimised, exit));

        Contract contract = Contract.of(program, body);
        Map<Feature, Location> requirements = Feature.neededBy(body, contract.buffers(), signature.at());
        boolean needsSubgroups = requirements.containsKey(Feature.SUBGROUPS);
        Routine main = program.main().with(body);
        List<Variant> variants = new ArrayList<>();
        if (!needsSubgroups && Code.contains(body, Collectives::gainsFromSubgroups)) {
            variants.add(variant(main, workgroup, Variant.Binding.DISTINCT, true));
        }
        variants.add(variant(main, workgroup, Variant.Binding.DISTINCT, needsSubgroups));
        if (contract.mayAlias()) variants.add(variant(main, workgroup, Variant.Binding.ALIASED, needsSubgroups));
        if (!contract.ownIndexed().isEmpty())
            variants.add(variant(main, workgroup, Variant.Binding.WINDOWED, needsSubgroups));
        return new Lowered(contract, program.cooperative(), program.fixesWorkgroupSize(), requirements, variants);
    }

    private static Shape workgroup(Program program) {
        Signature signature = program.signature();
        boolean isPlane = signature.axes().equals(EnumSet.of(Axis.X, Axis.Y));
        return isPlane && !program.fixesWorkgroupSize() ? CHOSEN_2D : signature.workgroupSize();
    }

    private static Variant variant(Routine main, Shape workgroup, Variant.Binding binding, boolean subgroups) {
        List<Stmt> body = main.body();
        if (Code.cooperates(body))
            body = BufferBarriers.apply(
                    Collectives.expand(body, workgroup, subgroups), binding == Variant.Binding.ALIASED);
        return new Variant(main.with(body), workgroup, binding, subgroups);
    }
}
