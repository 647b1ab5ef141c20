package dev.kernelsmith.runtime.jvm;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Follows a kernel's values into its helpers, once for each different list of argument {@link Fact}s. */
final class Analysis {
    private static final Comparator<ArrayOrigin> DECLARATION_ORDER =
            Comparator.comparingInt(ArrayOrigin::parameter).thenComparing(ArrayOrigin::name);

    private record Context(Code code, List<Fact> arguments) {}

    private record Summary(Plan plan, Fact result) {}

    private final KernelDescriptor kernel;
    private final ClassFiles classes;
    private final Map<Context, Summary> summaries = new HashMap<>();
    private final Map<Plan.Decisions, Plan> plans = new HashMap<>();
    private final Set<Code> callers = new HashSet<>();

    Analysis(KernelDescriptor kernel, ClassFiles classes) {
        this.kernel = kernel;
        this.classes = classes;
    }

    Plan planKernel(Code code) {
        List<Fact> arguments = IntStream.range(0, kernel.parameters().size())
                .mapToObj(this::parameter)
                .toList();
        Plan plan = summarise(code, arguments).plan();
        if (plan.suspends() && !kernel.cooperative()) {
            throw new UnsupportedCodeException("it has gained a barrier or collective since its launcher was generated."
                    + " Recompile the kernel");
        }
        return plan;
    }

    private Fact parameter(int index) {
        Parameter parameter = kernel.parameters().get(index);
        if (parameter instanceof Parameter.Id id) {
            return switch (id.kind()) {
                case GLOBAL_ID -> new Fact(1, 1 << Geometry.indexOf(id.axis()));
                case LOCAL_ID -> new Fact(1, Fact.VARYING);
                case WORKGROUP_ID, GRID_SIZE, WORKGROUP_COUNT -> new Fact(1, Fact.UNIFORM);
            };
        }
        if (parameter instanceof Parameter.Scalar) {
            return new Fact(Type.getType(parameter.type()).getSize(), Fact.UNIFORM);
        }
        ArrayOrigin.Space space =
                parameter instanceof Parameter.Shared ? ArrayOrigin.Space.SHARED : ArrayOrigin.Space.BUFFER;
        return Fact.array(new ArrayOrigin(space, parameter.name(), index));
    }

    private Summary summarise(Code code, List<Fact> arguments) {
        Context context = new Context(code, arguments);
        Summary summary = summaries.get(context);
        if (summary == null) {
            if (!callers.add(code)) {
                throw new UnsupportedCodeException(code + " is recursive");
            }
            FactFlow facts = new FactFlow(code, arguments, new FactInterpreter(kernel, (call, values) -> {
                Code helper = classes.helper(code, call);
                return helper == null ? null : summarise(helper, values).result();
            }));
            summary = new Summary(plans.computeIfAbsent(decide(code, facts), Plan::new), facts.result());
            callers.remove(code);
            summaries.put(context, summary);
        }
        return summary;
    }

    private Plan.Decisions decide(Code code, FactFlow facts) {
        Map<Integer, List<ArrayOrigin>> arrays = new HashMap<>();
        Map<Integer, Integer> ownItems = new HashMap<>();
        Map<Integer, Plan> helpers = new HashMap<>();
        for (int i = 0; i < code.size(); i++) {
            AbstractInsnNode instruction = code.instruction(i);
            Code helper = classes.helper(code, instruction);
            Site.Use use = Instructions.use(instruction);
            if (helper != null) {
                helpers.put(
                        i,
                        summarise(helper, facts.operands(i, Instructions.operands(instruction)))
                                .plan());
            } else if (use != null) {
                List<Fact> operands = facts.operands(i, Instructions.operands(instruction));
                Set<ArrayOrigin> origins = operands.get(0).arrays();
                arrays.put(i, origins.stream().sorted(DECLARATION_ORDER).toList());
                if (kernel.cooperative()
                        && use != Site.Use.READ
                        && operands.get(1).isLinear()
                        && isBuffer(origins)) {
                    ownItems.put(i, operands.get(1).axes());
                }
            } else if (instruction instanceof MethodInsnNode call
                    && facts
                            .operands(
                                    i, Instructions.operands(call) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1))
                            .stream()
                            .flatMap(operand -> operand.arrays().stream())
                            .anyMatch(ArrayOrigin::isParameter)) {
                // Such a method would touch elements unseen by the guard, the padding and the race detector.
                throw code.unsupported(i, "passing an array parameter to " + call.name);
            }
        }
        return new Plan.Decisions(code, arrays, ownItems, helpers);
    }

    private static boolean isBuffer(Set<ArrayOrigin> origins) {
        return !origins.isEmpty() && origins.stream().allMatch(origin -> origin.space() == ArrayOrigin.Space.BUFFER);
    }
}
