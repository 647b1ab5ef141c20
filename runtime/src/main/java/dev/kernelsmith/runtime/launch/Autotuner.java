package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds one kernel's fastest variant for each size of grid, by running them all on copies of what the launch writes. */
final class Autotuner<C> {
    private static final int MAX_ROUNDS = 7;
    private static final int MIN_ROUNDS = 2;
    private static final long ENOUGH_NANOS = 200_000_000;

    private final Driver driver;
    private final VariantRunner<C> runner;
    private final BoundArrays arrays;
    private final TuningCache cache;
    private final Map<Trial<C>, Candidate<C>> winners = new HashMap<>();

    /** Grids are alike if each extent has the same number of bits. */
    private record Trial<C>(List<Candidate<C>> candidates, int bitsX, int bitsY, int bitsZ) {}

    Autotuner(Driver driver, VariantRunner<C> runner, BoundArrays arrays, TuningCache cache) {
        this.driver = driver;
        this.runner = runner;
        this.arrays = arrays;
        this.cache = cache;
    }

    /** The fastest candidate, or {@code usual} if the device has no room for the copies. */
    Candidate<C> choose(Launch launch, List<Candidate<C>> candidates, Candidate<C> usual) {
        Trial<C> trial = new Trial<>(candidates, bits(launch.x()), bits(launch.y()), bits(launch.z()));
        return winners.computeIfAbsent(trial, first -> recall(trial, launch).orElse(usual));
    }

    private Optional<Candidate<C>> recall(Trial<C> trial, Launch launch) {
        DeviceInfo device = driver.info();
        List<String> facts = new ArrayList<>(List.of(
                device.name(),
                runner.vendorDriver(),
                device.backend(),
                trial.bitsX() + " " + trial.bitsY() + " " + trial.bitsZ()));
        trial.candidates().forEach(candidate -> facts.add(runner.text(candidate.variant())));
        String key = TuningCache.key(facts);
        Optional<Candidate<C>> known = cache.find(key)
                .flatMap(name -> trial.candidates().stream()
                        .filter(candidate -> candidate.variant().resource().equals(name))
                        .findFirst());
        if (known.isPresent()) {
            return known;
        }
        trial.candidates().forEach(Candidate::compiled);
        Optional<Candidate<C>> winner = runner.untraced(() -> run(trial.candidates(), launch));
        winner.ifPresent(fastest -> cache.store(key, fastest.variant().resource()));
        return winner;
    }

    private Optional<Candidate<C>> run(List<Candidate<C>> candidates, Launch launch) {

        Map<DeviceBuffer, DeviceBuffer> copies = new HashMap<>();

        try {
            if (!allocate(launch, copies)) {
                return Optional.empty();
            }
            Launch rehearsal = launch.replacing(copies);
            Map<Candidate<C>, Long> best = new HashMap<>();
            long spent = 0;
            for (int round = 0; round < MAX_ROUNDS && (round < MIN_ROUNDS || spent < ENOUGH_NANOS); round++) {
                for (Candidate<C> candidate : candidates) {
                    long nanos = time(rehearsal, candidate, copies);
                    best.merge(candidate, nanos, Math::min);
                    spent += nanos;
                }
            }
            return candidates.stream().min(Comparator.comparing(best::get));
        } finally {

            copies.values().forEach(driver::release);
        }
    }

    private boolean allocate(Launch launch, Map<DeviceBuffer, DeviceBuffer> copies) {
        try {
            for (int i = 0; i < arrays.count(); i++) {
                if (arrays.isWritten(i)) {
                    Class<?> type = arrays.flatType(launch, i).arrayType();
                    copies.computeIfAbsent(
                            arrays.buffer(launch, i), original -> driver.allocate(type, original.length()));
                }
            }
            return true;
        } catch (GpuException e) {
            runner.checkWorking();
            return false;
        }
    }

    /** Each run starts from the real launch's data. Its faults are dropped, since the real launch will have them too. */
    private long time(Launch rehearsal, Candidate<C> candidate, Map<DeviceBuffer, DeviceBuffer> copies) {

        copies.forEach((original, copy) -> {
            if (original.length() > 0) {
                driver.copy(original.whole(), original.start(), copy, 0, original.length());
            }
        });
        return runner.time(rehearsal, candidate.compiled());
    }

    private static int bits(int extent) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(extent);
    }
}
