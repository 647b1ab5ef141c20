package dev.kernelsmith.standin.ptx;

import dev.kernelsmith.standin.memory.Garbage;
import dev.kernelsmith.standin.ptx.code.Instruction;
import dev.kernelsmith.standin.ptx.code.Instruction.Meeting;
import dev.kernelsmith.standin.ptx.code.PtxException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out the instructions at which threads wait for each other. A thread that has exited counts as arrived. */
final class Meetings {
    private Meetings() {}

    /** Takes all the live threads of a block, none of which can run. */
    static void passBarrier(List<Lane> lanes) {
        for (Lane lane : lanes) {
            Instruction at = place(lane);
            if (!at.meeting.isBarrier()) {
                throw lane.failure(
                        PtxException.Kind.BAD_SYNCHRONISATION,
                        "Deadlock: the lanes 0x%08x never all arrive with that mask".formatted(members(lane)));
            }
        }
        Lane first = lanes.get(0);
        Instruction barrier = place(first);
        int votes = 0;
        for (Lane lane : lanes) {
            if (!lane.isWith(first) || members(lane) != members(first)) {
                throw lane.failure(
                        PtxException.Kind.BAD_SYNCHRONISATION,
                        "Threads wait at different barriers: one is " + first.describe() + ", and another is");
            }
            votes += (int) lane.registers[barrier.a] & 1;
        }
        boolean holds = barrier.meeting == Meeting.BARRIER_AND ? votes == lanes.size() : votes > 0;
        long result = barrier.meeting == Meeting.BARRIER_POPC ? votes : holds ? 1 : 0;
        for (Lane lane : lanes) lane.resume(result);
    }

    /** Lets each group of a warp's lanes that is complete go on, and returns whether there was one. */
    static boolean passInWarp(@Nullable Lane[] warp) {
        boolean released = false;
        int seen = 0;
        for (int at = 0; at < warp.length; at++) {
            Lane lane = warp[at];
            Instruction instruction = lane == null ? null : lane.waitsAt();
            if (lane == null || instruction == null || instruction.meeting.isBarrier() || has(seen, at)) continue;
            boolean asksMask = instruction.meeting == Meeting.ACTIVE_MASK;
            int named = asksMask ? -1 : members(lane);
            if (!has(named, at)) {
                throw lane.failure(
                        PtxException.Kind.BAD_SYNCHRONISATION,
                        "Lane %d is not in its own mask 0x%08x".formatted(at, named));
            }
            int arrived = 0;
            boolean isComplete = true;
            for (int other = 0; other < warp.length; other++) {
                Lane partner = warp[other];
                if (partner == null || !has(named, other)) continue;
                Instruction there = partner.waitsAt();
                if (there != null
                        && there.meeting == instruction.meeting
                        && (asksMask ? partner.isWith(lane) : members(partner) == named)) {
                    arrived |= 1 << other;
                } else {
                    isComplete = asksMask;
                }
            }
            seen |= arrived;
            if (isComplete) {
                if (instruction.meeting.isOnTensorCores()) useTensorCores(warp, lane);
                else exchange(warp, arrived);
                released = true;
            }
        }
        return released;
    }

    private static void useTensorCores(@Nullable Lane[] warp, Lane first) {
        List<Lane> lanes = Stream.of(warp).filter(Objects::nonNull).toList();
        if (lanes.size() < Integer.SIZE || !lanes.stream().allMatch(first::isWith)) {
            throw first.failure(
                    PtxException.Kind.BAD_SYNCHRONISATION,
                    "Tensor cores need all 32 lanes of a warp at one instruction");
        }
        TensorCores.run(place(first), lanes.stream().map(lane -> lane.registers).toArray(long[][]::new));
        for (Lane lane : lanes) lane.resume(0);
    }

    private static void exchange(@Nullable Lane[] warp, int arrived) {
        long[] values = new long[warp.length];
        int ballot = 0;
        for (int at = 0; at < warp.length; at++) {
            Lane lane = has(arrived, at) ? warp[at] : null;
            values[at] = lane == null ? Garbage.word(at) : lane.registers[place(lane).a];
            if (lane != null) ballot |= ((int) values[at] & 1) << at;
        }
        for (int at = 0; at < warp.length; at++) {
            Lane lane = warp[at];
            if (lane == null || !has(arrived, at)) continue;
            lane.resume(
                    switch (place(lane).meeting) {
                        case SHUFFLE_IDX, SHUFFLE_UP, SHUFFLE_DOWN, SHUFFLE_BFLY -> values[source(lane, at)];
                        case VOTE_ANY -> ballot != 0 ? 1 : 0;
                        case VOTE_ALL -> ballot == arrived ? 1 : 0;
                        case VOTE_UNI -> ballot == 0 || ballot == arrived ? 1 : 0;
                        case VOTE_BALLOT -> ballot;
                        default -> arrived;
                    });
        }
    }

    /** The lane that a shuffle reads. Also sets the predicate that says whether it was in range. */
    private static int source(Lane lane, int own) {
        Instruction shuffle = place(lane);
        int distance = (int) lane.registers[shuffle.b] & 31;
        int limits = (int) lane.registers[shuffle.c];
        int segment = limits >> 8 & 31;
        int bound = (own & segment) | (limits & 31 & ~segment);
        int source = switch (shuffle.meeting) {
            case SHUFFLE_UP -> own - distance;
            case SHUFFLE_DOWN -> own + distance;
            case SHUFFLE_BFLY -> own ^ distance;
            default -> (own & segment) | (distance & ~segment);
        };
        boolean inRange = shuffle.meeting == Meeting.SHUFFLE_UP ? source >= bound : source <= bound;
        if (shuffle.results.length > 1) lane.registers[shuffle.results[1]] = inRange ? 1 : 0;
        return inRange ? source : own;
    }

    private static Instruction place(Lane lane) {
        return Objects.requireNonNull(lane.waitsAt());
    }

    private static int members(Lane lane) {
        return place(lane).meeting.isOnTensorCores() ? -1 : (int) lane.registers[place(lane).members];
    }

    private static boolean has(int mask, int lane) {
        return (mask >>> lane & 1) != 0;
    }
}
