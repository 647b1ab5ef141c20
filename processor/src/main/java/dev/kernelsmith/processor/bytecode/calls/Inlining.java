package dev.kernelsmith.processor.bytecode.calls;

import dev.kernelsmith.processor.bytecode.flow.Body;
import dev.kernelsmith.processor.bytecode.flow.Convergence;
import dev.kernelsmith.processor.bytecode.flow.Node;
import dev.kernelsmith.processor.bytecode.instructions.Activation;
import dev.kernelsmith.processor.bytecode.instructions.Interpreter;
import dev.kernelsmith.processor.bytecode.instructions.Operand;
import dev.kernelsmith.processor.bytecode.instructions.OperandStack;
import dev.kernelsmith.processor.bytecode.structure.Joins;
import dev.kernelsmith.processor.bytecode.structure.Scopes;
import dev.kernelsmith.processor.bytecode.structure.Step;
import dev.kernelsmith.processor.bytecode.structure.Structure;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Translates a compiled method's body in place of one call. */
final class Inlining {
    private final Linker linker;
    private final Emitter emitter;
    private final Body body;
    private final Activation activation;
    private final Joins joins;
    private final Convergence convergence;
    /** By instruction: its statements. */
    private final Map<Integer, List<Stmt>> code = new HashMap<>();

    private final List<Step> steps = new ArrayList<>();
    /** By a node's first instruction. */
    private final Map<Integer, Step> stepAt = new HashMap<>();

    private final Map<Step, List<Joins.Arrival>> arrivals = new HashMap<>();

    Inlining(Linker linker, Body body, Location call) {
        this.linker = linker;
        this.body = body;
        emitter = linker.operations().emitter();
        activation = new Activation(linker, body, call);
        convergence = new Convergence(body);
        joins = new Joins(linker.operations().references());
        for (Node node : body.nodes()) {
            steps.add(new Step(steps.size(), activation.locate(node.first())));
            stepAt.put(node.first(), steps.get(steps.size() - 1));
        }
        steps.add(new Step(steps.size(), call));
    }

    Value run(@Nullable Value self, List<Value> arguments) {
        steps.get(0).code.addAll(emitter.collect(() -> activation.bind(self, arguments)));
        for (Node node : body.nodes()) {
            Step step = step(node.first());
            List<Joins.Arrival> incoming = arrivals.get(step);
            // A test of a class may have cut the node off.
            if (incoming == null && step.position > 0) continue;
            List<Operand> stack = incoming == null
                    ? List.of()
                    : joins.join(incoming, body.isLoopHead(node), activation.isThrowing(node.last()));
            translate(node, step, new OperandStack(emitter, stack));
        }
        body.nodes().forEach(this::collect);
        Value result = activation.result();
        emitter.addAll(Scopes.place(
                Structure.of(steps),
                joins.variables(),
                result,
                linker.operations().references()));
        return result;
    }

    private void translate(Node node, Step step, OperandStack stack) {
        Interpreter interpreter = new Interpreter(activation, stack);
        for (int index = node.first(); index <= node.last(); index++) {
            if (body.instruction(index).getOpcode() < 0) continue;
            int current = index;
            step.at = activation.locate(index);
            linker.caller().spend(step.at);
            List<Stmt> statements = stack.perform(step.at, () -> interpreter.execute(current, step.at));
            code.put(index, statements);
            if (Code.cooperates(statements)) convergence.add(index, step.at);
        }
        Integer write = body.startOfWrite(node);
        if (write != null) step(write).endOfWrite = step;
        List<Step> targets = node.successors().stream().map(this::step).toList();
        if (targets.size() == 2) {
            step.condition = interpreter.condition();
            if (step.condition instanceof Constant known
                    && (body.testsClass(node.last()) || interpreter.comparedNull()))
                targets = List.of(targets.get(known.isTrue() ? 0 : 1));
        }
        for (Step target : targets.isEmpty() ? List.of(steps.get(steps.size() - 1)) : targets) {
            Step.Edge edge = new Step.Edge(target, new ArrayList<>());
            step.edges.add(edge);
            arrivals.computeIfAbsent(target, unused -> new ArrayList<>())
                    .add(new Joins.Arrival(edge, stack.contents(), step.at));
        }
    }

    /** Only a later call can show that an instruction is convergent. */
    private void collect(Node node) {
        Step step = step(node.first());
        for (int index = node.first(); index <= node.last(); index++)
            step.code.addAll(convergence.mark(index, code.getOrDefault(index, List.of())));
        step.edges.replaceAll(edge -> new Step.Edge(edge.target(), convergence.mark(node.last(), edge.code())));
    }

    private Step step(int firstInstruction) {
        return Objects.requireNonNull(stepAt.get(firstInstruction));
    }
}
