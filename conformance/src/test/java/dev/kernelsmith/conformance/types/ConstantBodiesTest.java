package dev.kernelsmith.conformance.types;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;

/** Enum constants whose bodies override methods. */
class ConstantBodiesTest extends KernelTable {
    static final int BIAS = 1000;

    interface Weighed {
        default int weight() {
            return 1;
        }
    }

    enum Op implements IntBinaryOperator, Weighed {
        PLUS(2) {
            @Override
            public int applyAsInt(int a, int b) {
                return a + b;
            }
        },
        TIMES(3) {
            @Override
            public int applyAsInt(int a, int b) {
                return a * b;
            }

            @Override
            public int weight() {
                return super.weight() + 10;
            }
        },
        SQUARES(5) {
            @Override
            public int applyAsInt(int a, int b) {
                return PLUS.applyAsInt(TIMES.applyAsInt(a, a), Op.TIMES.applyAsInt(b, b));
            }

            @Override
            int twice(int a) {
                return this.applyAsInt(a, super.twice(1 - a)) + cost;
            }
        },
        HIDING(7) {
            static final int BIAS = 3;
            final int cost = BIAS * 4;

            @Override
            public int applyAsInt(int a, int b) {
                IntUnaryOperator own = this::scaled;
                return scaled(a) + own.applyAsInt(b) + BIAS + cost + this.cost + super.cost + shifted(1) + ordinal();
            }

            private int scaled(int a) {
                return a * 5;
            }

            int shifted(long a) {
                return (int) a << 8;
            }

            @Override
            int twice(int a) {
                return -a;
            }
        };

        final int cost;

        Op(int cost) {
            this.cost = cost;
        }

        int twice(int a) {
            return a + a + cost + shifted(weight());
        }

        private static int shifted(int a) {
            return a << 4;
        }
    }

    enum Writer {
        NOTHING,
        ONE {
            @Override
            void write(int[] out, int at) {
                out[at] = BIAS;
            }
        },
        PAIR {
            @Override
            void write(int[] out, int at) {
                if (at % 3 == 0) return;
                ONE.write(out, at);
                out[at + 1] = at;
            }
        };

        void write(int[] out, int at) {}
    }

    record Step(Op op, int operand) {}

    static int fold(IntBinaryOperator operator, int a, int b) {
        return operator.applyAsInt(operator.applyAsInt(a, b), b);
    }

    @Kernel
    static void chosenByElement(@GlobalId int i, Op[] ops, int[] x, int[] y, int[] out) {
        out[3 * i] = ops[i].applyAsInt(x[i]++, y[i]);
        out[3 * i + 1] = ops[i].twice(y[i]) + ops[i].weight();
        out[3 * i + 2] = fold(ops[i], x[i], y[i]) + fold(ops[i]::applyAsInt, 1, 2) + fold(Op.PLUS, i, 1);
    }

    @Kernel
    static void inLoopsAndRecords(@GlobalId int i, Step[] steps, Writer[] writers, int[] out) {
        int value = steps[i].op().applyAsInt(i, steps[i].operand());
        for (Op op : Op.values()) value = op.twice(value);
        out[4 * i] = value;
        writers[i].write(out, 4 * i + 1);
    }
}
