package dev.kernelsmith.conformance.types;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;
import java.util.function.IntUnaryOperator;

/** Records and enums under the types of their interfaces, tests of their classes, and local records. */
class InterfacesTest extends KernelTable {
    static final int box = 77;

    interface Sized {
        default int rank() {
            return 1;
        }

        default int described() {
            return kind(this) + rank();
        }
    }

    interface Shape extends Sized {
        int area();

        @Override
        default int rank() {
            return Sized.super.rank() + 1;
        }
    }

    interface Glowing {
        int glow();

        int colour();
    }

    record Box(int width, int height) implements Sized, Shape {
        @Override
        public int area() {
            return width * height;
        }
    }

    record Dot(int size) implements Shape {
        @Override
        public int area() {
            return size;
        }

        @Override
        public int rank() {
            return 9;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Dot dot && dot.size / 4 == size / 4;
        }

        @Override
        public int hashCode() {
            return size / 4;
        }
    }

    enum Unit implements Shape {
        SMALL,
        LARGE;

        @Override
        public int area() {
            return this == SMALL ? 1 : 100;
        }
    }

    record Doubled(Shape inner) implements Shape {
        @Override
        public int area() {
            return 2 * inner.area();
        }
    }

    static int kind(Object any) {
        return 100;
    }

    static int kind(Sized sized) {
        return 200;
    }

    static int kind(Shape shape) {
        return 300;
    }

    static int kind(Box exact) {
        return 400;
    }

    static int measure(Shape shape) {
        return shape.area() + shape.rank() + kind(shape) + shape.described();
    }

    static int widthOf(Shape shape, int[] x, int i) {
        if (shape instanceof Glowing lamp) return lamp.glow();
        if (shape instanceof Dot) return ((Dot) shape).size();
        if (!(shape instanceof Box box) || box.width() < x[i]++) return -box;
        return box.width();
    }

    static float halved(Shape shape) {
        return (shape instanceof Box box ? box.width() : 0.5f) / 2;
    }

    @Kernel
    static void passedAsInterfaces(@GlobalId int i, Box[] boxes, Unit[] units, int[] out) {
        Object any = boxes[i];
        Sized sized = units[i];
        out[4 * i] = measure(boxes[i]) + measure(new Dot(i)) * 3 + measure(units[i]) * 5;
        out[4 * i + 1] =
                kind(any) + kind(sized) * 3 + kind(boxes[i]) * 7 + kind((Shape) boxes[i]) * 11 + boxes[i].rank();
        out[4 * i + 2] =
                measure(new Doubled(boxes[i])) + (sized == Unit.LARGE ? 1 : 0) + (sized.equals(Unit.SMALL) ? 2 : 0);
        out[4 * i + 3] = (new Dot(i).equals(new Dot(5)) ? 1 : 0)
                + (new Dot(i).equals(any) ? 2 : 0)
                + (boxes[i].equals(any) ? 4 : 0);
    }

    @Kernel
    static void tested(@GlobalId int i, Box[] boxes, int[] x, float[] out) {
        out[3 * i] = widthOf(boxes[i], x, i) + widthOf(new Dot(i), x, i) + widthOf(Unit.SMALL, x, i);
        out[3 * i + 1] = halved(boxes[i]) + halved(Unit.LARGE);
        if (i > 3 && (Object) boxes[i - 4] instanceof Box earlier && earlier.height() > 0)
            out[3 * i + 2] = earlier.area();
        else out[3 * i + 2] = box;
    }

    @Kernel
    static void localRecords(@GlobalId int i, int[] x, int[] y, int[] out) {
        record Range(int low, int high) implements Shape {
            static final int WIDEST = 16;

            Range {
                high = Math.min(high, low + WIDEST);
            }

            Range(int only) {
                this(only, only);
            }

            static Range between(int a, int b) {
                return a < b ? new Range(a, b) : new Range(b, a);
            }

            Range joined(Range other) {
                return new Range(Math.min(low, other.low), Math.max(this.high, other.high()));
            }

            @Override
            public int area() {
                return high - low;
            }
        }
        record Box(Range across, Range down) {}
        Range[] ranges = {Range.between(x[i], y[i]), new Range(i % 7)};
        Range all = ranges[i % 2].joined(new Range(0));
        Box both = new Box(all, ranges[0]);
        IntUnaryOperator area = k -> new Range(0, k).area();
        out[i] = measure(both.across())
                + area.applyAsInt(i) * 1000
                + (both.equals(new Box(ranges[0], all)) ? Range.WIDEST : 0);
    }
}
