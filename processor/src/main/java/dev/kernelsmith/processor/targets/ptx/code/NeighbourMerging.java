package dev.kernelsmith.processor.targets.ptx.code;

import dev.kernelsmith.format.ShiftedLines;
import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Makes one instruction of the loads, or of the stores, that reach the elements of one aligned vector. A load moves up to
 * the first of its vector, which is safe as an array's memory ends on a whole vector. A store moves down to the last.
 */
final class NeighbourMerging {
    private static final int ABSENT = -1;

    /** The instructions that stand in each place: none where one has moved away. */
    private final List<Optional<Instruction>> code;

    /** For each vector, by the access to its first lane: the position of each lane's instruction. */
    private final Map<Transfer, int[]> loads = new LinkedHashMap<>();

    private final Map<Transfer, int[]> stores = new LinkedHashMap<>();

    private final Assembly registers;
    private final boolean mayBeShifted;

    /** By their positions, the single accesses that the shifted variant makes in place of vectors. */
    private final Map<Integer, Instruction> unmerged = new HashMap<>();

    private NeighbourMerging(List<Instruction> original, Assembly registers, boolean mayBeShifted) {
        this.mayBeShifted = mayBeShifted;
        this.registers = registers;
        code = new ArrayList<>(original.size());
        for (Instruction instruction : original) code.add(Optional.of(instruction));
    }

    static List<Instruction> apply(List<Instruction> original, Assembly registers, boolean mayBeShifted) {
        NeighbourMerging pass = new NeighbourMerging(original, registers, mayBeShifted);
        for (int position = 0; position < original.size(); position++) pass.visit(original.get(position), position);
        pass.close(pass.loads, vector -> true);
        pass.close(pass.stores, vector -> true);
        List<Instruction> merged = new ArrayList<>(original.size());
        for (int position = 0; position < original.size(); position++) {
            Instruction single = pass.unmerged.get(position);
            if (single != null) merged.add(single.after(ShiftedLines.ONLY));
            pass.code.get(position).ifPresent(merged::add);
        }
        return merged;
    }

    private void visit(Instruction instruction, int position) {
        Instruction.Effect effect = instruction.effect();
        Transfer access = instruction.access();
        if (access == null) {
            if (effect == Instruction.Effect.NONE || effect == Instruction.Effect.COMMENT) return;
            close(stores, vector -> true);
            if (effect != Instruction.Effect.BRANCH) close(loads, vector -> true);
            return;
        }
        Transfer first = access.inLane(0);
        boolean isStore = effect == Instruction.Effect.STORE;
        if (isStore) close(loads, vector -> vector.memory().equals(access.memory()));
        close(stores, vector -> vector.memory().equals(access.memory()) && (!isStore || mayOverlap(vector, access)));
        if (access.lanes() == 1) return;
        int[] lanes = (isStore ? stores : loads).computeIfAbsent(first, key -> {
            int[] none = new int[access.lanes()];
            Arrays.fill(none, ABSENT);
            return none;
        });
        if (lanes[access.lane()] == ABSENT) lanes[access.lane()] = position;
    }

    private boolean mayOverlap(Transfer vector, Transfer store) {
        if (vector.address() != store.address()
                || !vector.index().equals(store.inLane(0).index())) return true;
        return vector.equals(store.inLane(0)) && Objects.requireNonNull(stores.get(vector))[store.lane()] != ABSENT;
    }

    private void close(Map<Transfer, int[]> open, Predicate<Transfer> ends) {
        if (open.isEmpty()) return;
        for (Transfer vector : List.copyOf(open.keySet())) {
            if (!ends.test(vector)) continue;
            int[] lanes = Objects.requireNonNull(open.remove(vector));
            if (merge(vector, lanes) || lanes.length == 2) continue;
            merge(vector, Arrays.copyOfRange(lanes, 0, 2));
            merge(vector.inLane(2), Arrays.copyOfRange(lanes, 2, 4));
        }
    }

    /** {@return whether enough of the lanes are there} */
    private boolean merge(Transfer first, int[] lanes) {
        int[] present = Arrays.stream(lanes)
                .filter(position -> position != ABSENT)
                .sorted()
                .toArray();
        if (present.length < 2) return false;
        boolean isStore = code.get(present[0]).orElseThrow().effect() == Instruction.Effect.STORE;
        if (present.length < lanes.length - (isStore ? 0 : 1)) return false;
        boolean keepsSingles = mayBeShifted && first.isInBuffer();
        List<Token> elements = new ArrayList<>();
        for (int position : lanes) {
            if (position == ABSENT) {
                elements.add(registers.register(first.type().equals("f32") ? Type.FLOAT : Type.INT));
                continue;
            }
            Instruction single = code.set(position, Optional.empty()).orElseThrow();
            if (keepsSingles) unmerged.put(position, single);
            elements.add(isStore ? single.sources().get(1) : single.results().get(0));
        }
        Instruction vector = isStore ? first.store(elements) : first.load(elements);
        code.set(
                present[isStore ? present.length - 1 : 0],
                Optional.of(keepsSingles ? vector.after(ShiftedLines.NOT_NEXT + "\t") : vector));
        return true;
    }
}
