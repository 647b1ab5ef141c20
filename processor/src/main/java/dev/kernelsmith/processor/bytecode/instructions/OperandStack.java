package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Stmt;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The JVM's stack. Its expressions are computed where they are used, so it saves those that a statement would change. */
public final class OperandStack {
    private final Emitter emitter;
    private final List<Operand> operands;
    /** How many operands the current instruction has left alone. */
    private int untouched;

    public OperandStack(Emitter emitter, List<Operand> operands) {
        this.emitter = emitter;
        this.operands = new ArrayList<>(operands);
    }

    public List<Operand> contents() {
        return List.copyOf(operands);
    }

    /** {@return the statements of one instruction, which are not added} */
    public List<Stmt> perform(Location at, Runnable instruction) {
        untouched = operands.size();
        List<Stmt> code = emitter.collect(instruction);
        return emitter.collect(() -> add(code, at));
    }

    private void add(List<Stmt> code, Location at) {
        for (int i = 0; i < untouched && !code.isEmpty(); i++) {
            if (operands.get(i) instanceof Operand.Plain plain) {
                Value kept = emitter.keptFrom(code, at, plain.value());
                if (!kept.equals(plain.value())) operands.set(i, new Operand.Plain(kept));
            }
        }
        emitter.addAll(code);
        for (int i = untouched; i < operands.size(); i++) {
            if (operands.get(i) instanceof Operand.Plain plain) {
                operands.set(i, new Operand.Plain(plain.value().map(part -> emitter.bounded(at, part))));
            }
        }
    }

    /** Undoes what an instruction has done since the stack had these contents. */
    void reset(List<Operand> contents) {
        operands.clear();
        operands.addAll(contents);
    }

    void push(Operand operand) {
        operands.add(operand);
    }

    void push(Value value) {
        if (!(value instanceof Value.None)) push(new Operand.Plain(value.exact()));
    }

    Operand pop() {
        untouched = Math.min(untouched, operands.size() - 1);
        return operands.remove(operands.size() - 1);
    }

    /** {@return the top operands, lowest first} */
    List<Operand> pop(int count) {
        Operand[] top = new Operand[count];
        for (int i = count - 1; i >= 0; i--) top[i] = pop();
        return List.of(top);
    }

    /** Copies the top operands to below the {@code skipped} next ones. */
    void duplicate(int count, int skipped, Location at) {
        List<Operand> top = pop(count).stream()
                .map(operand -> operand instanceof Operand.Plain plain
                        ? new Operand.Plain(plain.value().map(part -> emitter.reusable(at, "value", part)))
                        : operand)
                .toList();
        List<Operand> below = pop(skipped);
        Stream.of(top, below, top).forEach(operands::addAll);
    }
}
