package dev.kernelsmith.runtime.checked;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.jvm.site.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

/** A history keeps only a few accesses. This compares it with one that forgets nothing, on random schedules. */
class TouchTest {
    private record Event(int workgroup, int interval, int lane, Site.Use use, int value) {
        boolean isUnorderedWith(Event other) {
            return workgroup != other.workgroup || (interval == other.interval && lane != other.lane);
        }
    }

    @Test
    void findsTheFirstRaceOfAnySchedule() {
        SplittableRandom random = new SplittableRandom(3);
        int races = 0;
        for (int trial = 0; trial < 20_000; trial++) {
            List<Event> events = schedule(random);
            int expected = firstRace(events);
            assertThat(firstReported(events)).as("%s", events).isEqualTo(expected);
            races += expected < 0 ? 0 : 1;
        }
        assertThat(races).isBetween(2_000, 18_000);
    }

    /** Every store has a value of its own, so any unordered pair but two reads or two atomics is a race. */
    private static List<Event> schedule(SplittableRandom random) {
        List<Event> events = new ArrayList<>();
        int workgroup = 0;
        int interval = 0;
        int lane = 0;
        Site.Use use = Site.Use.READ;
        for (int value = 1; value <= 8; value++) {
            int step = random.nextInt(20);
            if (step == 0) {
                workgroup++;
                interval = 0;
            } else if (step < 8) {
                interval++;
            }
            if (random.nextInt(2) == 0) lane = random.nextInt(3);
            if (random.nextInt(2) == 0) use = Site.Use.values()[random.nextInt(Site.Use.values().length)];
            events.add(new Event(workgroup, interval, lane, use, value));
        }
        return events;
    }

    private static int firstRace(List<Event> events) {
        for (int later = 0; later < events.size(); later++) {
            Event second = events.get(later);
            for (Event first : events.subList(0, later)) {
                boolean harmless = (first.use.onlyReads() && second.use.onlyReads())
                        || (first.use.isAtomic() && second.use.isAtomic());
                if (first.isUnorderedWith(second) && !harmless) {
                    return later;
                }
            }
        }
        return -1;
    }

    private static int firstReported(List<Event> events) {
        Touch history = null;
        for (int i = 0; i < events.size(); i++) {
            Event event = events.get(i);
            Site.Element site = new Site.Element(0, "Any.java", 1, event.use, List.of(), false);
            Touch touch = new Touch(event.workgroup, event.interval, event.lane, site, event.use == Site.Use.WRITE);
            if (touch.findRival(history) != null) {
                return i;
            }
            history = touch.addTo(history);
        }
        return -1;
    }
}
