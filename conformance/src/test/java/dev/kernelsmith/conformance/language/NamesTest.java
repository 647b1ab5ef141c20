package dev.kernelsmith.conformance.language;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;
import dev.kernelsmith.runtime.Grid;

/** Names that are legal in Java and taken or illegal in WGSL, or that a compiler might use itself. */
class NamesTest extends KernelTable {
    @Kernel
    static void reservedWords(@GlobalId int self, int[] target, int[] filter, int ref, int[] out) {
        int mod = target[self], set = filter[self], from = 1, common = 2, type = 3, f32 = 4, i64 = 5, let = 6, fn = 7;
        int loop = 8, struct = 9, override = 10, shared = 11, discard = 12, var = 13, array = 14, i32 = 15, u32 = 16;
        out[self] = mod * set
                + from
                + common * type
                - f32 * i64
                + let * fn
                + loop * struct
                - override
                + shared * discard
                + var * array
                + i32 * u32
                + ref;
    }

    @Kernel
    static void builtinFunctions(@GlobalId int main, int[] select, int[] min, int[] out) {
        int max = Math.max(select[main], min[main]);
        int bitcast = max >>> 1;
        int abs = Math.abs(max);
        int arrayLength = out.length;
        out[main] = (max > 0 ? bitcast : abs) + arrayLength + Math.min(abs, 3);
    }

    @Kernel
    static void dollarsAndUnderscores(@GlobalId int $, int[] __x, int[] out) {
        int a$b = 1, a_b = 2, a__b = 3, _a = 4, __ = 5, $$ = 6, a_b_1 = 7, a_b1 = 8;
        out[$] = __x[$] + a$b + a_b * 10 + a__b * 100 + _a * 1000 + __ * $$ + a_b_1 * a_b1;
    }

    @Kernel
    static void größe(@GlobalId int 番号, int[] données, int[] out) {
        int π = 3, é = 4, è = 5, ж = 6;
        out[番号] = données[番号] * π + é * 10 + è * 100 + ж;
    }

    @Kernel
    static void namesOfTheLauncher(
            @GlobalId int i, int grid, int gpu, int[] Grid, int[] java, int[] Object, int[] out) {
        out[i] = grid * 100 + gpu + Grid[i] * java[i] - Object[i];
    }

    @Kernel
    static void namesOfGeneratedCode(@GlobalId int id, int[] launch, int[] faults, int x_length, int[] x, int[] out) {
        int t0 = 1, t1 = 2, t = 3, tmp = 4, faulted = 5, fault = 6, params = 7, global_id = 8, result = 9, done = 10;
        out[id] = launch[id]
                + faults[id] * x_length
                + x[id] * x.length
                + t0
                + t1 * t
                + tmp * faulted
                + fault * params
                + global_id * result
                + done;
    }

    @Kernel
    static void main(@GlobalId int i, int[] out) {
        out[i] = loop(i) + sin(i);
    }

    static int loop(int loop) {
        return loop + 1;
    }

    static int sin(int i) {
        return loop(i) * 2;
    }

    @Kernel
    static void differInCase(@GlobalId int i, int[] out) {
        out[i] = 1;
    }

    @Kernel
    static void differIncase(@GlobalId int i, int[] out) {
        out[i] = 2;
    }
}
