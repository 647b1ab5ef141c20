package dev.kernelsmith.conformance.types;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.Faults;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Records as locals, scalars, array elements and results, with their methods. */
class RecordsTest extends KernelTable {
    record Point(int x, int y) {
        static final Point ORIGIN = new Point(3, -4);

        Point(int both) {
            this(both, -both);
        }

        static Point along(int distance) {
            return new Point(distance, 0);
        }

        Point plus(Point other) {
            return new Point(x + other.x, this.y + other.y());
        }

        Point twice() {
            return plus(this);
        }

        int manhattan() {
            return Math.abs(x) + Math.abs(y());
        }
    }

    record Segment(Point from, Point to, float weight) {
        Segment reversed() {
            return new Segment(to, from, -weight);
        }
    }

    record Mixed(byte tiny, long wide, boolean flag, double real, char letter, short small, float single, int whole) {}

    record Pixel(byte red, byte green, byte blue) {}

    record Range(int low, int high) {
        Range {
            if (low > high) {
                int swapped = low;
                low = high;
                high = swapped;
            }
        }
    }

    /** The device must be given the field, not what the accessor makes of it. */
    record Odd(int stored) {
        @Override
        public int stored() {
            return stored + 1000;
        }

        int raw() {
            return stored;
        }
    }

    record Empty() {}

    @Kernel
    static void localsAndMethods(@GlobalId int i, int[] x, int[] out) {
        Point p = new Point(i, x[i]);
        var q = p.plus(Point.along(2)).twice().plus(new Point(5));
        out[2 * i] = q.manhattan();
        out[2 * i + 1] = new Segment(p, q, 1).reversed().from().y + Point.ORIGIN.y();
    }

    @Kernel
    static void assignmentCopiesAllFieldsAtOnce(@GlobalId int i, int[] n, int[] out) {
        Point p = new Point(1, i);
        Point first = p;
        for (int k = 0; k < n[i]; k++) p = new Point(p.y, p.x + p.y);
        Point sum = p.plus(p = first).plus(p);
        out[i] = sum.x * 31 + sum.y;
    }

    @Kernel
    static void argumentsRunInOrder(@GlobalId int i, int[] out) {
        int v = i;
        Segment s = new Segment(new Point(v, v++), new Point(v *= 2, v), v--);
        out[i] = s.from.x + s.from.y * 3 + s.to.x * 5 + s.to.y * 7 + (int) s.weight + new Point(v++, v++).x + v;
    }

    static Point farthest(Point[] points, int from, int count) {
        Point best = points[from];
        for (int k = 1; k < count; k++) {
            Point next = points[(from + k) % points.length];
            if (next.x == 0) return next;
            best = next.manhattan() > best.manhattan() ? next : best;
        }
        return best;
    }

    @Kernel
    static void chosenAndReturned(@GlobalId int i, Point[] points, int[] n, Point[] results) {
        results[i] = switch (i % 3) {
            case 0 -> farthest(points, i, n[i]);
            case 1 -> Point.ORIGIN;
            default -> results[i].twice();
        };
    }

    @Kernel
    static void nestedElementsAndScalars(@GlobalId int i, Segment offset, Segment[] segments) {
        Segment old = segments[i];
        segments[i] = new Segment(old.to.plus(offset.from), segments[i].from, old.weight * offset.weight);
    }

    @Kernel
    static void anElementIsReadWhole(@GlobalId int i, Point[] points, int[] out) {
        Point before = points[i];
        points[i] = new Point(points[i].y, points[i].x);
        out[i] = before.x * 100 + points[i].x;
    }

    @Kernel
    static void everyFieldTypeTravels(@GlobalId int i, Mixed[] a, Mixed b, Mixed[] results, long[] out) {
        Mixed m = a[i];
        results[i] = i % 2 == 0
                ? b
                : new Mixed((byte) ~m.tiny, -m.wide, !m.flag, m.real, m.letter, m.small, m.single, m.whole + 1);
        out[i] = m.tiny + m.wide + m.letter + m.small + b.tiny + b.letter + (m.flag ? 1 : 0);
    }

    @Kernel
    static void neighboursOfThreeBytes(@GlobalId int i, Pixel[] a) {
        if (i % 3 != 0) a[i] = new Pixel(a[i].blue, (byte) i, a[i].red);
    }

    @Kernel
    static void compactConstructor(@GlobalId int i, int[] x, int[] y, Range[] ranges) {
        ranges[i] = new Range(x[i], y[i]);
    }

    @Kernel
    static void explicitAccessor(@GlobalId int i, Odd[] odds, int[] out) {
        out[i] = odds[i].stored() * 2 + odds[i].raw() + new Odd(i).stored();
    }

    @Kernel
    static void localArrays(@GlobalId int i, int[] n, int[] out) {
        Point[] points = {new Point(i), Point.ORIGIN, new Point(1, 2)};
        points[n[i] % 3] = points[i % 3].twice();
        for (Point point : points) out[i] = out[i] * 31 + point.x - point.y;
    }

    static int ignore(Empty nothing, int value) {
        return value;
    }

    @Kernel
    static void equality(@GlobalId int i, Mixed[] a, Mixed[] b, Point[] points, boolean[] out) {
        out[2 * i] = a[i].equals(b[i]);
        out[2 * i + 1] =
                new Segment(points[i], Point.ORIGIN, 1).equals(new Segment(new Point(points[i].x, 3), Point.ORIGIN, 1));
    }

    @Kernel
    static void withoutFields(@GlobalId int i, int[] out) {

        out[i] = ignore(new Empty(), i);
    }

    @Kernel
    @Faults("index 961 is out of bounds for points of length 961")
    static void elementPastTheEnd(@GlobalId int i, Point[] points, int[] out) {
        out[i] = points[i + 1].y;
    }
}
