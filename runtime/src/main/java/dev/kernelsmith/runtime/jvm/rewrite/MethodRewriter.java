package dev.kernelsmith.runtime.jvm.rewrite;

import dev.kernelsmith.runtime.jvm.analysis.Guards;
import dev.kernelsmith.runtime.jvm.analysis.Plan;
import dev.kernelsmith.runtime.jvm.bytecode.ArrayLoops;
import dev.kernelsmith.runtime.jvm.bytecode.CompiledMethod;
import dev.kernelsmith.runtime.jvm.bytecode.Instructions;
import dev.kernelsmith.runtime.jvm.bytecode.OutsideCall;
import dev.kernelsmith.runtime.jvm.bytecode.Portability;
import dev.kernelsmith.runtime.jvm.bytecode.Types;
import dev.kernelsmith.runtime.jvm.site.Collective;
import dev.kernelsmith.runtime.jvm.site.Observed;
import dev.kernelsmith.runtime.jvm.site.Site;
import dev.kernelsmith.runtime.jvm.split.MethodSplitter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.InstructionAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Copies one method instruction by instruction, with what its {@link Plan} asks for. */
final class MethodRewriter {
    private final Rewriter rewriter;
    private final Plan plan;
    private final CompiledMethod code;
    /** The copy is written here first, since only then is its size known. */
    private final MethodNode draft = new MethodNode(0, null, null, null, null);

    private final InstructionAdapter out = new InstructionAdapter(draft);
    private final MethodCopy output;
    private final Suspensions suspensions;
    private final Map<Integer, List<Guards.Skip>> skips;

    /** A label for each instruction, before all that is added to it, and one for the end. */
    private final Label[] labels;

    MethodRewriter(Rewriter rewriter, Plan plan, boolean isKernel) {
        this.rewriter = rewriter;
        this.plan = plan;
        code = plan.code();
        output = new MethodCopy(out, code.parameterSlots());
        suspensions = new Suspensions(rewriter, code, isKernel, output);
        skips = Guards.of(plan).stream().collect(Collectors.groupingBy(Guards.Skip::from));
        labels = new Label[code.size() + 1];
        Arrays.setAll(labels, unused -> new Label());
    }

    void write(Rewriter.Copy copy, InstructionAdapter target) {
        // A static copy of an instance method gets the receiver as an Object.
        boolean movesReceiver = copy.opcode() == Opcodes.INVOKESTATIC && !code.isStatic();
        if (movesReceiver) {
            out.load(0, Types.OBJECT);
            out.checkcast(code.owner().type());
            out.store(0, Types.OBJECT);
        }
        Label entry = new Label();
        out.mark(entry);
        if (plan.suspends()) {
            // This has no line, so a breakpoint on the first one is not hit again at each resumption.
            suspensions.writeEntry();
        }
        for (int index = 0; index < code.size(); index++) {
            out.mark(labels[index]);
            if (plan.isCutOff(index)) {
                out.aconst(null);
                out.athrow();
                continue;
            }
            if (rewriter.observed() == Observed.ACCESSES_AND_PATHS && code.isVisible() && startsBlock(index)) {
                enterBlock(index);
            }
            skips.getOrDefault(index, List.of()).forEach(this::skip);
            if (code.flow().backwardTarget(index) >= 0) {
                output.poll(plan.loops().isLongNest(index));
            }
            rewrite(index);
        }
        out.mark(labels[code.size()]);
        boolean fits = (!plan.suspends() || suspensions.writeExits())
                && MethodSplitter.bytesOf(draft.instructions) <= MethodSplitter.MAX_METHOD_BYTES;
        if (!fits) {
            split(copy, target);
            return;
        }
        if (code.isVisible()) {
            writeDebugTables(entry, movesReceiver);
        }
        draft.accept(target);
    }

    private void split(Rewriter.Copy copy, InstructionAdapter target) {
        Splitting splitting = new Splitting(rewriter, code, copy);
        for (int index = 0; index < code.size(); index++) {
            splitting.addLanding(labels[index], index, code.height(index));
        }
        suspensions.addTo(splitting);
        splitting.write(draft.instructions, labels[0], labels[code.size()], target);
    }

    private void rewrite(int index) {
        AbstractInsnNode instruction = code.instruction(index);
        Portability.typesUsedBy(instruction).forEach(type -> rewriter.copies().need(code.owner(), type));
        Plan helper = plan.helper(index);
        Site.Use use = Instructions.use(instruction);
        if (helper != null) {
            callHelper(index, helper);
        } else if (instruction instanceof OutsideCall call) {
            rewriter.copies().bridge(call).call(out);
        } else if (use != null) {
            Site.Element site = rewriter.addSite(number -> new Site.Element(
                    number,
                    code.file(),
                    code.line(index),
                    use,
                    plan.arrays(index),
                    code.owner().isVector()));
            Type array = code.stack(index, code.height(index) - Instructions.operands(instruction));
            rewriter.accessors().element(output, site, instruction, array);
        } else if (instruction.getOpcode() == Opcodes.ARRAYLENGTH && rewriter.padsRows()) {
            output.loadInvocation();
            out.invokestatic(
                    Rewriter.INVOCATION.getInternalName(),
                    "lengthOf",
                    Rewriter.withInvocation("(Ljava/lang/Object;)I"),
                    false);
        } else if (Instructions.isIntegerDivision(instruction)) {
            rewriter.accessors()
                    .division(output, otherSite(index), instruction, code.stack(index, code.height(index) - 1));
        } else if (instruction instanceof MethodInsnNode call && Instructions.mayThrow(call)) {
            Site.Call site =
                    rewriter.addSite(number -> new Site.Call(number, code.file(), code.line(index), call.name));
            rewriter.accessors().call(output, site, call);
        } else if (instruction instanceof MethodInsnNode call && Collective.isCooperation(call)) {
            cooperate(index, call);
        } else if (rewriter.followsViews() && ArrayLoops.choosesDirection(code, index)) {
            output.pushStartOf(ArrayLoops.SOURCE);
            out.add(Type.INT_TYPE);
            output.pushStartOf(ArrayLoops.TARGET);
            out.sub(Type.INT_TYPE);
            copy(instruction);
        } else {
            Portability.check(code, index);
            copy(instruction);
        }
    }

    private void callHelper(int index, Plan helper) {
        boolean followed = rewriter.observed() == Observed.ACCESSES_AND_PATHS;
        if (followed) {
            output.ask("enterCall", Type.VOID_TYPE, otherSite(index).number());
        }
        Rewriter.Copy copy = rewriter.copyHelper(helper, (MethodInsnNode) code.instruction(index));
        if (helper.suspends()) {
            suspensions.writeCall(index, copy);
        } else {
            output.loadInvocation();
            copy.call(out);
        }
        if (followed) {
            output.ask("leaveCall", Type.VOID_TYPE);
        }
    }

    private void cooperate(int index, MethodInsnNode call) {
        Collective collective = Collective.of(call);
        if (collective == null) {
            output.ask(call.name, Type.getReturnType(call.desc));
        } else {
            suspensions.writeStop(
                    index,
                    rewriter.addSite(number -> new Site.Stop(number, code.file(), code.line(index), collective)));
        }
    }

    private void copy(AbstractInsnNode instruction) {
        if (instruction instanceof VarInsnNode local) {
            out.visitVarInsn(local.getOpcode(), output.slot(local.var));
        } else if (instruction instanceof IincInsnNode increment) {
            out.iinc(output.slot(increment.var), increment.incr);
        } else if (instruction instanceof JumpInsnNode jump) {
            out.visitJumpInsn(jump.getOpcode(), label(jump.label));
        } else if (instruction instanceof TableSwitchInsnNode table) {
            out.tableswitch(table.min, table.max, label(table.dflt), labels(table.labels));
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            int[] keys = lookup.keys.stream().mapToInt(Integer::intValue).toArray();
            out.lookupswitch(label(lookup.dflt), keys, labels(lookup.labels));
        } else if (instruction instanceof FieldInsnNode field) {
            out.visitFieldInsn(
                    field.getOpcode(), rewriter.copies().needField(code.owner(), field), field.name, field.desc);
        } else if (instruction instanceof TypeInsnNode blank
                && blank.getOpcode() == Opcodes.NEW
                && rewriter.classes().find(code.owner(), blank.desc) != null) {
            instruction.accept(out);
            out.dup();
            out.invokespecial(blank.desc, "<init>", ClassCopy.BLANK_RECORD, false);
        } else {
            instruction.accept(out);
        }
    }

    private void skip(Guards.Skip skip) {
        Label inGrid = new Label();
        output.ask("isPast", Type.BOOLEAN_TYPE, skip.axes());
        out.ifeq(inGrid);
        for (int position = code.height(skip.from()) - 1; position >= skip.base(); position--) {
            Types.pop(out, code.stack(skip.from(), position));
        }
        for (int position = skip.base(); position < code.height(skip.to()); position++) {
            Types.pushZero(out, code.stack(skip.to(), position));
        }
        // The skipped code may be the first to assign a local.
        for (int slot = 0; slot < code.method().maxLocals; slot++) {
            Type type = code.local(skip.to(), slot);
            if (type != null && !type.equals(code.local(skip.from(), slot))) {
                Types.pushZero(out, type);
                out.store(output.slot(slot), type);
            }
        }
        out.goTo(labels[skip.to()]);
        out.mark(inGrid);
    }

    private boolean startsBlock(int index) {
        return index == 0
                || code.line(index) != code.line(index - 1)
                || !code.flow().predecessors(index).equals(Set.of(index - 1))
                || code.flow().successors(index - 1).size() > 1;
    }

    private void enterBlock(int index) {
        Map<Integer, BitSet> loops = code.flow().loops();
        int depth =
                (int) loops.values().stream().filter(body -> body.get(index)).count();
        Site block = rewriter.addSite(
                number -> new Site.Block(number, code.file(), code.line(index), depth, loops.containsKey(index)));
        output.ask("enterBlock", Type.VOID_TYPE, block.number());
    }

    private void writeDebugTables(Label entry, boolean movesReceiver) {
        for (AbstractInsnNode node : code.method().instructions) {
            // What is never reached has no instructions, and may come last.
            if (node instanceof LineNumberNode marker && code.indexOf(marker.start) < code.size()) {
                out.visitLineNumber(marker.line, label(marker.start));
            }
        }
        for (LocalVariableNode local : code.variables()) {
            if (code.indexOf(local.start) == code.size()) {
                continue;
            }
            Label start = local.index < code.parameterSlots() ? entry : label(local.start);
            // Debuggers hide a variable that is called this.
            String name = movesReceiver && local.index == 0 ? "$this" : local.name;
            out.visitLocalVariable(
                    name, local.desc, local.signature, start, label(local.end), output.slot(local.index));
        }
    }

    private Site otherSite(int index) {
        return rewriter.addSite(number -> new Site.Other(number, code.file(), code.line(index)));
    }

    private Label label(LabelNode original) {
        return labels[code.indexOf(original)];
    }

    private Label[] labels(List<LabelNode> originals) {
        return originals.stream().map(this::label).toArray(Label[]::new);
    }
}
