package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import dev.kernelsmith.runtime.webgpu.api.Capabilities;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds one kernel's fastest variant for each size of grid, by running them all on copies of what the launch writes. */
final class Autotuner {
    private static final int MAX_ROUNDS = 7;
    private static final int MIN_ROUNDS = 2;
    private static final long ENOUGH_NANOS = 200_000_000;

    private final Kernels kernels;
    private final WebGpuKernel kernel;
    private final TuningCache cache;
    private final Map<Trial, Candidate> winners = new HashMap<>();

    /** Grids are alike if each extent has the same number of bits. */
    private record Trial(List<Candidate> candidates, int bitsX, int bitsY, int bitsZ) {}

    Autotuner(Kernels kernels, WebGpuKernel kernel, TuningCache cache) {
        this.kernels = kernels;
        this.kernel = kernel;
        this.cache = cache;
    }

    /** The fastest candidate, or {@code usual} if the device has no room for the copies. */
    Candidate choose(Launch launch, List<Candidate> candidates, Candidate usual) {
        Trial trial = new Trial(candidates, bits(launch.x()), bits(launch.y()), bits(launch.z()));
        return winners.computeIfAbsent(trial, first -> recall(trial, launch).orElse(usual));
    }

    private Optional<Candidate> recall(Trial trial, Launch launch) {
        Capabilities device = kernels.resources().capabilities();
        List<String> facts = new ArrayList<>(List.of(
                device.name(),
                device.driver(),
                device.backend().toString(),
                trial.bitsX() + " " + trial.bitsY() + " " + trial.bitsZ()));
        trial.candidates().forEach(candidate -> facts.add(kernel.wgsl(candidate.variant())));
        String key = TuningCache.key(facts);
        Optional<Candidate> known = cache.find(key)
                .flatMap(name -> trial.candidates().stream()
                        .filter(candidate -> candidate.variant().resource().equals(name))
                        .findFirst());
        if (known.isPresent()) {
            return known;
        }
        Optional<Candidate> winner = run(trial.candidates(), launch);
        winner.ifPresent(fastest -> cache.store(key, fastest.variant().resource()));
        return winner;
    }

    private Optional<Candidate> run(List<Candidate> candidates, Launch launch) {
        candidates.forEach(Candidate::program);
        Map<GpuArray, DeviceBuffer> copies = new HashMap<>();
        CommandQueue queue = kernels.resources().queue();
        Trace followed = queue.trace(null);
        try {
            if (!allocate(launch, copies)) {
                return Optional.empty();
            }
            Launch rehearsal = launch.replacing(copies);
            Map<Candidate, Long> best = new HashMap<>();
            long spent = 0;
            for (int round = 0; round < MAX_ROUNDS && (round < MIN_ROUNDS || spent < ENOUGH_NANOS); round++) {
                for (Candidate candidate : candidates) {
                    long nanos = time(rehearsal, candidate, copies);
                    best.merge(candidate, nanos, Math::min);
                    spent += nanos;
                }
            }
            return candidates.stream().min(Comparator.comparing(best::get));
        } finally {
            queue.trace(followed);
            copies.values().forEach(kernels.driver()::release);
        }
    }

    private boolean allocate(Launch launch, Map<GpuArray, DeviceBuffer> copies) {
        try {
            for (GpuArray array : kernel.writtenArrays(launch)) {
                copies.computeIfAbsent(
                        array,
                        original -> kernels.driver().allocate(array.type().arrayType(), array.length()));
            }
            return true;
        } catch (GpuException e) {
            kernels.resources().queue().checkWorking();
            return false;
        }
    }

    /** Each run starts from the real launch's data. Its faults are dropped, since the real launch will have them too. */
    private long time(Launch rehearsal, Candidate candidate, Map<GpuArray, DeviceBuffer> copies) {
        CommandQueue queue = kernels.resources().queue();
        copies.forEach((original, copy) -> {
            if (original.length() > 0) {
                kernels.driver().copy(original, 0, copy, 0, original.length());
            }
        });
        queue.awaitUninterruptibly(queue.fence());
        Trace trace = new Trace(Trace.Kind.LAUNCH, candidate.variant().resource(), 0);
        Command command = kernel.command(rehearsal, candidate.program(), new ArrayList<>());
        queue.awaitUninterruptibly(queue.add(batch -> batch.encodeTraced(command, trace)));
        return trace.executeNanos();
    }

    private static int bits(int extent) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(extent);
    }
}
