package dev.kernelsmith.runtime.webgpu;

import java.util.List;

/** What is known of the time that a kernel's launches of about one size take. Guarded by the device's lock. */
final class Cost {
    /** The first workgroups may be the cheap ones, so slices grow in steps. */
    private static final int GROWTH = 4;

    private double nanosPerWorkgroup;
    private long sliceWorkgroups;

    /** Some workgroups in a batch, with what was believed of them when they were encoded. */
    record Share(Cost cost, long workgroups, double nanosPerWorkgroup, long sliceWorkgroups) {
        double nanos() {
            return workgroups * nanosPerWorkgroup;
        }

        boolean isKnown() {
            return nanosPerWorkgroup > 0;
        }
    }

    Cost(Policy policy) {
        sliceWorkgroups = policy.minSliceWorkgroups();
    }

    /** As many of these workgroups as one submit may have. */
    Share share(long workgroups) {
        return new Share(this, Math.min(workgroups, sliceWorkgroups), nanosPerWorkgroup, sliceWorkgroups);
    }

    /** Corrects the costs of shares that took this long together. A new cost is given all of the time. */
    static void learn(List<Share> shares, long nanos, Policy policy) {
        double expected = 0;
        boolean allKnown = true;
        for (Share share : shares) {
            expected += share.nanos();
            allKnown &= share.isKnown();
        }
        double measured = Math.max(1, nanos);
        for (Share share : shares) {
            if (allKnown) {
                share.cost.update(share, share.nanosPerWorkgroup * measured / expected, policy);
            } else if (!share.isKnown()) {
                share.cost.update(share, measured / share.workgroups, policy);
            }
        }
    }

    private void update(Share share, double measured, Policy policy) {
        // Never 0, which stands for unknown and which no ratio could raise again.
        nanosPerWorkgroup = Math.max(measured, 1e-3);
        double affordable = policy.timeSliceNanos() / nanosPerWorkgroup;
        double proven = Math.max((double) share.sliceWorkgroups, (double) GROWTH * share.workgroups);
        sliceWorkgroups = Math.max(policy.minSliceWorkgroups(), (long) Math.min(affordable, proven));
    }
}
