package dev.kernelsmith.runtime.jvm.analysis;

import dev.kernelsmith.runtime.jvm.bytecode.CompiledMethod;
import dev.kernelsmith.runtime.jvm.bytecode.ControlFlow;
import dev.kernelsmith.runtime.jvm.bytecode.Instructions;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Works out which instructions an invocation past the grid jumps over. */
public final class Guards {
    /**
     * A jump that is taken when the invocation is past the grid on one of {@code axes}. The stack's values above
     * {@code base} are replaced by zeros.
     */
    public record Skip(int from, int to, int base, int axes) {}

    private final Plan plan;
    private final CompiledMethod code;
    private final ControlFlow flow;
    private final List<Skip> skips = new ArrayList<>();

    private Guards(Plan plan) {
        this.plan = plan;
        code = plan.code();
        flow = code.flow();
    }

    /** The method's skips. Of those that start together, the outer ones come first. */
    public static List<Skip> of(Plan plan) {
        Guards guards = new Guards(plan);
        plan.ownItems().forEach(guards::guard);
        guards.skips.sort(Comparator.comparingInt(Skip::base));
        return guards.skips;
    }

    private void guard(int store, int axes) {
        int base = code.height(store) - Instructions.operands(code.instruction(store));
        Site.Use use = Instructions.use(code.instruction(store));
        boolean atomic = use != null && use.isAtomic();
        int next = code.instruction(store + 1).getOpcode();
        if (atomic ? next != Opcodes.POP && next != Opcodes.POP2 : keepsValue(store, base)) {
            skips.add(new Skip(store, store + 1, base, axes));
            return;
        }
        int start = code.startOfOperands(store, base);
        int end = store + (atomic ? 2 : 1);
        BitSet kept = leadingToStops(start, end);
        for (int from = start; from < end; from++) {
            if (!kept.get(from)
                    && (from == start || flow.predecessors(from).stream().anyMatch(kept::get))) {
                int to = from;
                while (to < end && !kept.get(to)) {
                    to = Math.min(end, flow.reunion(to));
                }
                skips.add(new Skip(from, to, base, axes));
            }
        }
    }

    /** Whether the store is part of a larger expression, for which a copy of its value is put under its operands. */
    private boolean keepsValue(int store, int base) {
        if (code.instruction(store) instanceof MethodInsnNode) {
            return false;
        }
        for (int i = store - 1; code.height(i) > base; i--) {
            int opcode = code.instruction(i).getOpcode();
            if ((opcode == Opcodes.DUP_X2 || opcode == Opcodes.DUP2_X2) && code.height(i) == base + 2) {
                return true;
            }
        }
        return false;
    }

    /** The statement's calls that lead to a stop, with their arguments and the conditions that decide on them. */
    private BitSet leadingToStops(int start, int end) {
        BitSet kept = new BitSet();
        for (int i = end - 1; i >= start; i--) {
            AbstractInsnNode instruction = code.instruction(i);
            int conditions = Instructions.branchOperands(instruction);
            if (plan.stopsAt(i)) {
                keep(kept, i, Instructions.operands(instruction));
            } else if (conditions > 0 && flow.controlledBy(i).stream().anyMatch(plan::stopsAt)) {
                keep(kept, i, conditions);
            }
        }
        return kept;
    }

    private void keep(BitSet kept, int index, int operands) {
        int start = code.startOfOperands(index, code.height(index) - operands);
        // A first operand such as ++n begins with an instruction that leaves the stack alone.
        boolean incremented = operands > 0
                && code.instruction(start - 1) instanceof IincInsnNode increment
                && code.instruction(start) instanceof VarInsnNode load
                && load.var == increment.var;
        kept.set(incremented ? start - 1 : start, index + 1);
    }
}
