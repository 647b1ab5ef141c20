package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.jvm.site.Site;
import org.jspecify.annotations.Nullable;

/**
 * One access to an element, linked to the earlier ones that can still be part of a race.
 *
 * <p>Two accesses are unordered if they come from different workgroups, or from different lanes with no barrier between.
 * That does not depend on the order in which this device happened to run them. An unordered pair is a race if one is
 * an atomic update and the other is not atomic, or if their order can decide what is read or what is left.
 */
final class Touch {
    private final long workgroup;
    private final int interval;
    private final short lane;
    private final Site.Element site;
    private final boolean changes;

    /** Whether the element has since been given another value than this access saw or stored. */
    private boolean outdated;

    private @Nullable Touch earlier;

    /** Makes an access in the workgroup's {@code interval}, which counts the barriers before it. */
    Touch(long workgroup, int interval, int lane, Site.Element site, boolean changes) {
        this.workgroup = workgroup;
        this.interval = interval;
        this.lane = (short) lane;
        this.site = site;
        this.changes = changes;
    }

    long workgroup() {
        return workgroup;
    }

    int lane() {
        return lane;
    }

    Site.Element site() {
        return site;
    }

    /** An access in the history that races with this one, or null. */
    @Nullable
    Touch findRival(@Nullable Touch history) {
        for (Touch other = history; other != null; other = other.earlier) {
            if (!follows(other) && conflictsWith(other, history)) {
                return other;
            }
        }
        return null;
    }

    private boolean follows(Touch other) {
        return workgroup == other.workgroup && (interval != other.interval || lane == other.lane);
    }

    private boolean conflictsWith(Touch other, @Nullable Touch history) {
        if (site.use() == Site.Use.ATOMIC || other.site.use() == Site.Use.ATOMIC) {
            return site.use().isAtomic() != other.site.use().isAtomic();
        }
        if (site.use() == Site.Use.WRITE) {
            return changes || other.outdated;
        }
        return other.changes && !followsStoreOfSameValue(history);
    }

    /** If so, this read gives that value whenever the others store it too. */
    private boolean followsStoreOfSameValue(@Nullable Touch history) {
        for (Touch other = history; other != null; other = other.earlier) {
            if (other.site.use() == Site.Use.WRITE && !other.outdated && follows(other)) {
                return true;
            }
        }
        return false;
    }

    /**
     * Puts this in front of the history, and returns the new history.
     *
     * <p>Whatever races with an access races with any other of its kind that it does not follow. So of each kind it is
     * enough to keep one from an earlier workgroup, and the latest two from different lanes of this one.
     */
    Touch addTo(@Nullable Touch history) {
        Touch last = this;
        Touch other = history;
        while (other != null) {
            Touch next = other.earlier;
            other.earlier = null;
            other.outdated |= changes;
            if (!covers(other)) {
                last.earlier = other;
                last = other;
            }
            other = next;
        }
        return this;
    }

    /** Whether the accesses linked from this one make an earlier one needless. */
    private boolean covers(Touch old) {
        boolean foreign = old.workgroup != workgroup;
        int lanes = 0;
        for (Touch kept = this; kept != null; kept = kept.earlier) {
            if (kept.isLike(old) && (kept.workgroup != workgroup) == foreign) {
                if (foreign || kept.lane == old.lane || ++lanes == 2) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean isLike(Touch other) {
        return site.use() == other.site.use() && changes == other.changes && outdated == other.outdated;
    }
}
