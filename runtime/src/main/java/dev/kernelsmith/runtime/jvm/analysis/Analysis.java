package dev.kernelsmith.runtime.jvm.analysis;

import dev.kernelsmith.annotation.Reduce;
import dev.kernelsmith.runtime.descriptor.Declaration;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.descriptor.Reduction;
import dev.kernelsmith.runtime.jvm.bytecode.ClassFiles;
import dev.kernelsmith.runtime.jvm.bytecode.CompiledMethod;
import dev.kernelsmith.runtime.jvm.bytecode.Instructions;
import dev.kernelsmith.runtime.jvm.bytecode.UnsupportedCodeException;
import dev.kernelsmith.runtime.jvm.bytecode.UserClass;
import dev.kernelsmith.runtime.jvm.site.ArrayOrigin;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Follows a kernel's values into its helpers, once for each different list of argument {@link Fact}s. */
public final class Analysis {
    private static final int MAX_CALL_DEPTH = 200;
    private static final Comparator<ArrayOrigin> DECLARATION_ORDER =
            Comparator.comparingInt(ArrayOrigin::parameter).thenComparing(ArrayOrigin::name);

    /** These touch no element. Their operand may be one whose type is erased, and that so keeps its array's origin. */
    private static final Set<String> HARMLESS = Set.of(
            "equals(Ljava/lang/Object;)Z",
            "ordinal()I",
            "compareTo(Ljava/lang/Enum;)I",
            "compareTo(Ljava/lang/Object;)I",
            "requireNonNull(Ljava/lang/Object;)Ljava/lang/Object;");

    /** A method with the lambdas that it is given. With others, it is not the same to {@code recursionDepth}. */
    private record Callee(MethodNode method, List<Set<UserClass>> lambdas) {}

    /** @param running how often each callee is running, if the kernel allows recursion */
    private record Context(CompiledMethod code, List<Fact> arguments, Map<Callee, Integer> running) {}

    private record Summary(Plan plan, Fact result) {}

    private final KernelDescriptor kernel;
    private final ClassFiles classes;
    private final Calls calls;
    private final CompiledMethod entry;
    private final Map<Context, Summary> summaries = new HashMap<>();
    private final Map<Plan.Decisions, Plan> plans = new HashMap<>();
    // A helper may be entered again through a lambda. That is no recursion, as it then has other arguments.
    private final Set<Context> callers = new HashSet<>();

    public Analysis(KernelDescriptor kernel, ClassFiles classes) {
        this.kernel = kernel;
        this.classes = classes;
        calls = new Calls(classes);
        entry = calls.kernel(kernel);
    }

    public Plan planKernel() {
        List<Fact> arguments =
                kernel.declarations().stream().map(this::declared).toList();
        Plan plan = call(entry, arguments, Map.of()).plan();
        if (plan.suspends() && !kernel.cooperative()) {
            throw new UnsupportedCodeException("it has gained a barrier or collective since its launcher was generated."
                    + " Recompile the kernel");
        }
        return plan;
    }

    /** The plan of the method that {@code reduceBy} names, if the kernel has one. */
    public @Nullable Plan planCombiner() {
        Reduction reduction = kernel.reduction();
        if (reduction == null || reduction.op() != Reduce.NONE) {
            return null;
        }
        Type type = Type.getType(reduction.type());
        Fact value = new Fact(type.getSize(), Fact.VARYING);
        return call(calls.declared(kernel, reduction.method(), type, type, type), List.of(value, value), Map.of())
                .plan();
    }

    /** A record of arrays is like one that the kernel has made from parameters. */
    private Fact declared(Declaration declaration) {
        if (!declaration.isRecordOfArrays()) {
            return parameter(declaration.parameter());
        }
        UserClass type = classes.read(declaration.type());
        Fact record = new Fact(1, Fact.UNIFORM).withType(type);
        for (Declaration component : kernel.componentsOf(declaration)) {
            record = record.withField(new Fact.Field(type.name(), component.simpleName()), declared(component));
        }
        return record;
    }

    private Fact parameter(int index) {
        Parameter parameter = kernel.parameters().get(index);
        if (parameter instanceof Parameter.Id id) {
            return switch (id.kind()) {
                case GLOBAL_ID -> new Fact(1, 1 << id.axis().ordinal());
                case LOCAL_ID -> new Fact(1, Fact.VARYING);
                case WORKGROUP_ID, GRID_SIZE, WORKGROUP_COUNT -> new Fact(1, Fact.UNIFORM);
            };
        }
        if (parameter instanceof Parameter.Scalar) {
            return new Fact(Type.getType(parameter.type()).getSize(), Fact.UNIFORM);
        }
        ArrayOrigin.Space space =
                parameter instanceof Parameter.Shared ? ArrayOrigin.Space.SHARED : ArrayOrigin.Space.BUFFER;
        return Fact.array(new ArrayOrigin(space, parameter.name(), index), Fact.UNIFORM);
    }

    private Summary call(CompiledMethod code, List<Fact> arguments, Map<Callee, Integer> running) {
        int deepest = entry.recursionDepth();
        if (deepest == 0 || code.owner().isWritten()) {
            return summarise(code, arguments, running);
        }
        Callee callee = new Callee(
                code.method(),
                arguments.stream()
                        .map(Fact::types)
                        .filter(types -> types.stream().anyMatch(UserClass::isWritten))
                        .toList());
        Map<Callee, Integer> inside = new HashMap<>(running);
        return inside.merge(callee, 1, Integer::sum) > deepest + 1
                ? summarise(calls.overflow(code, deepest), arguments, Map.of())
                : summarise(code, arguments, inside);
    }

    private Summary summarise(CompiledMethod code, List<Fact> arguments, Map<Callee, Integer> running) {
        Context context = new Context(code, arguments, running);
        Summary summary = summaries.get(context);
        if (summary == null) {
            if (!callers.add(context) || callers.size() > MAX_CALL_DEPTH) {
                throw new UnsupportedCodeException(code + " is recursive");
            }
            FactInterpreter interpreter = new FactInterpreter(kernel, code, (index, operands) -> {
                CompiledMethod helper = calls.target(code, index, operands);
                return helper == null ? null : call(helper, operands, running).result();
            });
            FactFlow facts = new FactFlow(classes, code, arguments, interpreter);
            summary = new Summary(plans.computeIfAbsent(decide(code, facts, running), Plan::new), facts.result());
            callers.remove(context);
            summaries.put(context, summary);
        }
        return summary;
    }

    private Plan.Decisions decide(CompiledMethod code, FactFlow facts, Map<Callee, Integer> running) {
        Plan.Decisions decisions =
                new Plan.Decisions(code, new BitSet(), new HashMap<>(), new HashMap<>(), new HashMap<>());
        for (int i = 0; i < code.size(); i++) {
            AbstractInsnNode instruction = code.instruction(i);
            Site.Use use = Instructions.use(instruction);
            if (!facts.reaches(i)) {
                decisions.cutOff().set(i);
            } else if (use != null) {
                List<Fact> operands = facts.operands(i, Instructions.operands(instruction));
                decisions
                        .arrays()
                        .put(
                                i,
                                operands.get(0).arrays().stream()
                                        .sorted(DECLARATION_ORDER)
                                        .toList());
                if (use != Site.Use.READ) {
                    decideStore(decisions, i, operands.get(0), operands.get(1));
                }
            } else if (instruction instanceof MethodInsnNode call) {
                decideCall(decisions, i, call, facts.operands(i, Instructions.operands(call)), running);
            }
        }
        return decisions;
    }

    private void decideCall(
            Plan.Decisions decisions,
            int index,
            MethodInsnNode call,
            List<Fact> operands,
            Map<Callee, Integer> running) {
        CompiledMethod code = decisions.code();
        CompiledMethod helper = calls.target(code, index, operands);
        if (helper != null) {
            decisions.helpers().put(index, call(helper, operands, running).plan());
            if (helper.owner().isVector() && call.name.equals("store")) {
                decideStore(decisions, index, operands.get(1), operands.get(2));
            }
        } else if (code.flow().onlyThrows(index)) {
            // What such a call does to an array is never seen.
            return;
        } else if (!HARMLESS.contains(call.name + call.desc)
                && operands.stream()
                        .flatMap(operand -> operand.arrays().stream())
                        .anyMatch(ArrayOrigin::isParameter)) {
            // Such a method would touch elements unseen by the guard, the padding and the race detector.
            throw code.unsupported(index, "passing an array parameter to " + call.name);
        } else if (!call.name.equals("requireNonNull")
                && operands.stream()
                        .flatMap(operand -> operand.types().stream())
                        .anyMatch(UserClass::isWritten)) {
            throw code.unsupported(index, "passing a lambda to " + call.name);
        }
    }

    /** The array's own axes are those of the indices that chose it as a row. */
    private void decideStore(Plan.Decisions decisions, int store, Fact array, Fact index) {
        int axes = array.axes() | index.axes();
        if (kernel.cooperative() && axes > 0 && isBuffer(array.arrays())) {
            decisions.ownItems().put(store, axes);
        }
    }

    private static boolean isBuffer(Set<ArrayOrigin> origins) {
        return !origins.isEmpty() && origins.stream().allMatch(origin -> origin.space() == ArrayOrigin.Space.BUFFER);
    }
}
