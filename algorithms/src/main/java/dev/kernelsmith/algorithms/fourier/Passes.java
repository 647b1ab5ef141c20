package dev.kernelsmith.algorithms.fourier;

import dev.kernelsmith.algorithms.fourier.End.Form;
import dev.kernelsmith.algorithms.fourier.MixedPass.Stages;
import dev.kernelsmith.algorithms.fourier.Scratch.Use;
import dev.kernelsmith.runtime.GpuBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The launches that transform a length without large prime factors. */
final class Passes<A> {
    private record Step<A>(
            int radix, int linesPerGroup, @Nullable Stages stages, GpuBuffer<A> roots) {}

    private final Precision<A> precision;
    private final int length;
    private final int inner;
    private final List<Step<A>> steps = new ArrayList<>();

    Passes(Precision<A> precision, Planner planner, Tables<A> tables, int length, int inner) {
        this.precision = precision;
        this.length = length;
        this.inner = inner;
        for (int radix : planner.radices(length, inner)) {
            int lines = planner.linesPerGroup(radix, steps.isEmpty() && inner == 1);
            steps.add(
                    planner.isBinary(radix)
                            ? new Step<>(radix, lines, null, tables.forBinaryPass())
                            : new Step<>(radix, lines, Stages.of(radix), tables.forMixedPass(radix)));
        }
    }

    /** {@return the values of a signal} */
    int values() {
        return length * inner;
    }

    /** @param factors the table for those ports that name factors */
    void run(int signals, Port<A> from, Port<A> to, @Nullable GpuBuffer<A> factors, Scratch<A> scratch) {
        Deque<Port<A>> targets = targets(from, to, scratch);
        Port<A> source = from;
        int done = 1;
        for (Step<A> step : steps) {
            Port<A> target = targets.remove();
            int lines = values() / step.radix();
            Pass pass = new Pass(
                    step.radix(),
                    signals * lines,
                    step.linesPerGroup(),
                    inner,
                    length / done,
                    source.end(lines),
                    target.end(done * inner));
            precision.launch(
                    pass, step.stages(), step.roots(), factors == null ? step.roots() : factors, source, target);
            source = target;
            done *= step.radix();
        }
    }

    /** Only the last pass stores a line where it found it, so only that one can work in place. */
    private Deque<Port<A>> targets(Port<A> from, Port<A> to, Scratch<A> scratch) {
        boolean hasRoom = to.form() == Form.COMPLEX && to.length() == values();
        Deque<Port<A>> targets = new ArrayDeque<>(List.of(to));
        for (int step = steps.size() - 2; step >= 0; step--) {
            boolean isEven = (steps.size() - step) % 2 == 0;
            if (!isEven) targets.push(scratch.port(Use.BETWEEN_PASSES));
            else if (hasRoom && (step > 0 || from.buffer() != to.buffer())) targets.push(to.plain());
            else targets.push(scratch.port(Use.BETWEEN_OTHER_PASSES));
        }
        return targets;
    }
}
