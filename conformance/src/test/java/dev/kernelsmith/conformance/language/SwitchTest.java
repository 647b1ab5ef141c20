package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Both forms of {@code switch}, as statements and as expressions. */
class SwitchTest extends KernelTable {
    static final int SEVEN = 3 + 4;

    @Kernel
    static void fallsThrough(@GlobalId int i, int[] n, int[] out) {
        int v = 0;
        switch (n[i] % 10) {
            case 0:
                v += 1;
            case 1:
            case 2:
                v += 10;
                break;
            case 3:
                v += 100;
                if (n[i] > 20) break;
            default:
                v += 1000;
            case SEVEN:
                v += 10000;
            case 8:
        }
        out[i] = v;
    }

    @Kernel
    static void withoutDefaultOrCases(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        switch (v++) {
        }
        switch (v++) {
            default:
                v *= 2;
        }
        switch (v) {
            case -4 -> v = 100;
            case 2, 4, 6 -> v = -v;
        }
        out[i] = v;
    }

    @Kernel
    static void extremeLabels(@GlobalId int i, int[] a, int[] out) {
        out[i] = switch (a[i]) {
            case Integer.MIN_VALUE -> 1;
            case Integer.MAX_VALUE, -1 -> 2;
            case 1 << 16 -> 3;
            case '@' -> 4;
            default -> 5;
        };
    }

    @Kernel
    static void narrowSelectors(@GlobalId int i, byte[] a, char[] b, int[] out) {
        switch (a[i]) {
            case -1, -128 -> out[i] = 1;
            case 127 -> out[i] = 2;
            default -> {}
        }
        switch (b[i]) {
            case ' ', '!' -> out[i] += 100;
            case 65535 -> out[i] += 200;
            default -> out[i] += 300;
        }
    }

    @Kernel
    static void selectorIsReadOnce(@GlobalId int i, int[] n, int[] out) {
        int state = n[i] % 4;
        switch (state) {
            case 0:
                state = 2;
            case 1:
                state += 1;
                break;
            case 2:
                state = 3;
                break;
            case 3:
                state = 50;
        }
        out[i] = state;
    }

    @Kernel
    static void jumpsInsideALoop(@GlobalId int i, int[] n, int[] out) {
        int trace = 0;
        loop:
        for (int k = 0; k < n[i]; k++) {
            switch ((k + i) % 7) {
                case 0:
                    continue;
                case 1:
                    break;
                case 2:
                    for (int m = 0; m < 3; m++) {
                        if (m == k) continue loop;
                        if (m > i % 3) break;
                        trace += m;
                    }
                case 3:
                    switch (k % 3) {
                        case 0:
                            continue;
                        case 1:
                            if (k > 20) break loop;
                            break;
                        default:
                            if (k > 30) return;
                    }
                    trace += 5;
                    break;
                default:
                    trace ^= k;
            }
            trace *= 3;
        }
        out[i] = trace;
    }

    @Kernel
    static void aVariableSpansTheCases(@GlobalId int i, int[] n, int[] out) {
        switch (n[i] % 3) {
            case 0:
                int shared = 4;
                out[i] = shared;
            case 1:
                shared = n[i];
                out[i] += shared;
                break;
            default:
                shared = -1;
                out[i] = shared;
        }
    }

    @Kernel
    static void yieldsFromNestedCode(@GlobalId int i, int[] n, int[] x, int[] out) {
        int v = x[i];
        out[i] = v
                + switch (n[i] % 5) {
                            case 0:
                                v++;
                            case 1:
                                yield v * 2;
                            case 2:
                                for (int k = 0; k < 10; k++) {
                                    switch (k - v) {
                                        case 0:
                                            yield k + 100;
                                        case 5:
                                            break;
                                        default:
                                            v--;
                                    }
                                }
                                yield -1;
                            default:
                                yield switch (v & 1) {
                                    case 0 -> v = 40;
                                    default -> {
                                        int half = v / 2;
                                        yield half;
                                    }
                                };
                        }
                        * v;
    }

    @Kernel
    static void armsArePromoted(@GlobalId int i, int[] a, long[] out) {
        var mixed = switch (i % 3) {
            case 0 -> a[i];
            case 1 -> 'c';
            default -> 1f;
        };
        long assigned = switch (i % 2) {
            case 0 -> a[i];
            default -> 1L << 40;
        };
        out[2 * i] = (long) mixed;
        out[2 * i + 1] = assigned;
    }

    @Kernel
    static void armsTakeTheTargetType(@GlobalId int i, int[] a, double[] out) {
        out[i] = switch (i % 2) {
            case 0 -> a[i];
            default -> 1f;
        };
    }

    @Kernel
    static void inConditions(@GlobalId int i, int[] n, int[] out) {
        int k = 0;
        while (k < n[i]
                && switch (k++ % 9) {
                    case 8 -> i % 2 == 0;
                    default -> true;
                }) out[i] += k;
    }

    @Kernel
    static void onAnUnrolledCounter(@GlobalId int i, int[] x, int[] out) {
        int v = x[i];
        for (int k = 0; k < 5; k++) {
            switch (k) {
                case 1:
                    v *= 3;
                case 2:
                    if (v > 10) break;
                    v += 7;
                case 4:
                    continue;
                default:
                    v--;
            }
            v ^= 5;
        }
        out[i] = v;
    }
}
