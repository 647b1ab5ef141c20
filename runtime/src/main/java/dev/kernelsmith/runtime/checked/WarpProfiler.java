package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.jvm.Geometry;
import dev.kernelsmith.runtime.jvm.Site;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Puts the steps of a warp's lanes side by side, as a GPU would run them, and counts what that costs. */
final class WarpProfiler {
    /** Bounds the memory. Of a longer stretch without a barrier, only this many steps are counted. */
    private static final int MAX_STEPS = 1 << 18;

    private static final int SECTOR_BYTES = 32;
    private static final int BANKS = 32;
    private static final int BANK_BYTES = 4;

    /** One site, as some lanes of the warp run it together. */
    private static final class Step {
        final Site site;
        final @Nullable Row row;
        final long[] addresses;
        int lanes;

        Step(Site site, @Nullable Row row) {
            this.site = site;
            this.row = row;
            addresses = new long[row == null ? 0 : Geometry.SUBGROUP_SIZE];
        }
    }

    private final KernelDescriptor kernel;
    private final Profile profile;
    private final LanePath[] paths;
    private final Map<Long, Step> steps = new HashMap<>();

    WarpProfiler(KernelDescriptor kernel, Geometry geometry, Profile profile) {
        this.kernel = kernel;
        this.profile = profile;
        paths = new LanePath[geometry.lanes()];
    }

    void beginWorkgroup() {
        Arrays.setAll(paths, lane -> new LanePath());
    }

    LanePath path(int lane) {
        return paths[lane];
    }

    void enterBlock(int lane, Site.Block block) {
        paths[lane].enterBlock(block);
        Step step = step(lane, block, null);
        if (step != null) {
            step.lanes++;
        }
    }

    void access(int lane, Site.Element site, Row row, int index) {
        Step step = step(lane, site, row);
        if (step != null) {
            step.addresses[step.lanes++] = row.address(index);
        }
    }

    void endTurn(int lanes) {
        for (Step step : steps.values()) {
            Profile.Tally tally = profile.tally(kernel, step.site);
            if (step.row == null) {
                tally.addStep(step.lanes, lanes);
            } else if (step.row.isShared()) {
                countBanks(step, step.row, tally);
            } else {
                long bytes = distinct(step, 1).count() * step.row.elementBytes();
                tally.addSectors(distinct(step, SECTOR_BYTES).count(), ceilDiv(bytes, SECTOR_BYTES));
            }
        }
        steps.clear();
    }

    /** A bank serves one word a cycle, to any number of lanes. */
    private static void countBanks(Step step, Row row, Profile.Tally tally) {
        int wordsEach = row.elementBytes() / BANK_BYTES;
        int[] load = new int[BANKS];
        distinct(step, BANK_BYTES).forEach(first -> {
            for (int word = 0; word < wordsEach; word++) {
                load[(int) ((first + word) % BANKS)]++;
            }
        });
        tally.addBankCycles(
                Arrays.stream(load).max().orElseThrow(),
                ceilDiv(Arrays.stream(load).sum(), BANKS));
    }

    private static LongStream distinct(Step step, int unitBytes) {
        return Arrays.stream(step.addresses, 0, step.lanes)
                .map(address -> address / unitBytes)
                .distinct();
    }

    private @Nullable Step step(int lane, Site site, @Nullable Row row) {
        long key = paths[lane].key(site);
        return steps.size() < MAX_STEPS ? steps.computeIfAbsent(key, unused -> new Step(site, row)) : steps.get(key);
    }

    private static long ceilDiv(long dividend, int divisor) {
        return (dividend + divisor - 1) / divisor;
    }
}
