package dev.kernelsmith.conformance.fuzz.generator;

import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.IntPredicate;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The grids and arguments on which a program is run. */
public final class Launches {
    private static final int TABLE_LENGTH = 64;

    /** More than any index of a sweep can fall below its base, and with that base more than any index. */
    private static final int SAFE_BASE = 2048;

    private static final int SAFE_LENGTH = 32_768;

    /** From here on, a kernel that has three arrays of ints is also launched on slices that overlap in part. */
    public static final long FIRST_SHIFTED_SEED = 3_000_001;

    private static final int SHIFTED_ROUNDS = 12;

    public record Launch(Extent grid, Object... arguments) {}

    /** An argument that is a slice. */
    public record Range(int[] array, int offset, int length) {}

    private final Dice dice;

    private Launches(Dice dice) {
        this.dice = dice;
    }

    public static List<Launch> of(long seed, KernelMethod kernel) {
        Launches launches = new Launches(new Dice(~seed));
        return switch (Family.of(seed)) {
            case INDEPENDENT, ELEMENTWISE, CHAINS, LOCAL_ARRAYS, ARRAY_VARIABLES, ATOMICS_AND_HALVES ->
                IntStream.range(0, 4)
                        .mapToObj(round -> launches.independent(
                                round, seed % 2 == 1, Family.of(seed) == Family.ELEMENTWISE ? 1 : Scope.SLICE))
                        .toList();
            case SHORTCUTS ->
                IntStream.range(0, 4)
                        .mapToObj(round -> forShortcuts(launches.independent(round, seed % 2 == 1, Scope.SLICE)))
                        .toList();
            case ROW_SWEEP -> launches.sweeps(kernel, Extent.of(1100));
            case PLANE_SWEEP -> launches.sweeps(kernel, new Extent(19, 70, 1));
            case STENCILS -> launches.stencils(kernel);
            case WINDOWS -> List.of(launches.image(264, 4), launches.image(97 + launches.dice.below(40), 9));
            case COOPERATIVE ->
                List.of(launches.cooperative(new Extent(6, 4, 1)), launches.cooperative(new Extent(1, 5, 1)));
            case EXACT_FLOATS, DEFAULT_FLOATS ->
                Arrays.stream(Reals.Mix.values())
                        .map(mix -> launches.floats(mix, seed % 4 == 1 && mix == Reals.Mix.ANY))
                        .toList();
        };
    }

    /** Each has a single invocation, since shifted slices would make neighbours race. */
    public static List<Launch> shifted(long seed) {
        Family family = Family.of(seed);
        boolean isShortcut = family == Family.SHORTCUTS;
        if (seed < FIRST_SHIFTED_SEED || !(isShortcut || family.parameters.equals(Independence.PARAMETERS)))
            return List.of();
        Launches launches = new Launches(new Dice(-seed));
        return IntStream.range(0, SHIFTED_ROUNDS)
                .mapToObj(launches::shiftedRound)
                .map(launch -> isShortcut ? forShortcuts(launch) : launch)
                .toList();
    }

    private Launch shiftedRound(int round) {
        Launch launch = independent(Extent.of(1), round % 2, false, Scope.SLICE);
        int[] all = ints(3 * Scope.SLICE, round % 2 == 1 ? () -> 1 + dice.below(7) : dice::number);
        int first = dice.below(Scope.SLICE);
        // These are p, q and r.
        for (int position = 3; position < 6; position++)
            launch.arguments()[position] = new Range(all, first + dice.below(Scope.SLICE), Scope.SLICE);
        return launch;
    }

    private Launch independent(int round, boolean aliases, int slice) {
        return independent(Extent.of(round == 0 ? 1030 : 67), round, aliases, slice);
    }

    private Launch independent(Extent grid, int round, boolean aliases, int slice) {
        int length = grid.x() * slice;
        // Small numbers keep indices and divisors legal for longer, and make comparisons go both ways.
        LongSupplier numbers = round == 1 ? () -> 1 + dice.below(7) : dice::number;
        int[] p = ints(length, numbers);
        int[] q = aliases && round == 2 ? p : ints(length, numbers);
        int[] r = aliases && round >= 2 ? q : ints(length, numbers);
        byte[] bytes = new byte[length];
        char[] chars = new char[length];
        for (int n = 0; n < length; n++) {
            bytes[n] = (byte) numbers.getAsLong();
            chars[n] = (char) numbers.getAsLong();
        }
        return new Launch(
                grid,
                (int) numbers.getAsLong(),
                numbers.getAsLong(),
                ints(TABLE_LENGTH, numbers),
                p,
                q,
                r,
                LongStream.generate(numbers).limit(length).toArray(),
                bytes,
                chars);
    }

    private static Launch forShortcuts(Launch launch) {
        List<Object> arguments = new ArrayList<>(List.of(launch.arguments()));
        int count = launch.grid().x();
        byte[] text = new byte[Shortcuts.TEXT];
        new Random(count).nextBytes(text);
        arguments.addAll(List.of(new int[3 * count], new float[Shortcuts.SUMS], text, new short[count + 3]));
        return new Launch(launch.grid(), arguments.toArray());
    }

    private Launch floats(Reals.Mix mix, boolean aliases) {
        Extent grid = Extent.of(mix == Reals.Mix.SPECIAL ? 330 : 130);
        int length = grid.x() * Scope.SLICE;
        Reals reals = new Reals(dice);
        float[] f = reals.floats(mix, length);
        double[] d = reals.doubles(mix, length);
        return new Launch(
                grid,
                dice.below(12),
                (float) reals.uniform(Kind.FLOAT, mix),
                reals.uniform(Kind.DOUBLE, mix),
                ints(TABLE_LENGTH, dice::number),
                LongStream.generate(dice::number).limit(length).toArray(),
                f,
                aliases ? f : reals.floats(mix, length),
                d,
                aliases ? d : reals.doubles(mix, length));
    }

    private List<Launch> sweeps(KernelMethod kernel, Extent grid) {
        int n = dice.below(41);
        int[] data = ints(SAFE_LENGTH, dice::number);
        BiFunction<Integer, Integer, Launch> launch = (base, length) -> {
            List<Object> arguments = new ArrayList<>(List.of(
                    n,
                    base,
                    Arrays.copyOf(data, length),
                    Arrays.copyOfRange(data, 1, length + 1),
                    Arrays.copyOf(data, 4 * grid.volume()),
                    Arrays.copyOf(data, grid.volume()),
                    new int[8]));
            if (grid.y() == 1) arguments.add(0, 0);
            return new Launch(grid, arguments.toArray());
        };
        return aroundTheLimits(kernel, launch);
    }

    /** Rows of whole words and others, and sums that wrap around and others. */
    private List<Launch> stencils(KernelMethod kernel) {
        int[] data = ints(SAFE_LENGTH, dice::number);
        byte[] bytes = new byte[SAFE_LENGTH];
        for (int at = 0; at < bytes.length; at++) bytes[at] = (byte) data[at];
        List<Launch> all = new ArrayList<>();
        for (boolean isRound : List.of(true, false)) {
            Extent grid = new Extent(isRound ? 36 : 33 + dice.below(8), 5, 1);
            int n = isRound ? 4 * dice.below(8) : dice.below(30);
            int far = isRound ? 3 : dice.pick(List.of(-9, 1 << 30, Integer.MAX_VALUE - 4, Integer.MIN_VALUE + 1));
            all.addAll(aroundTheLimits(
                    kernel,
                    (base, length) -> new Launch(
                            grid,
                            n,
                            far,
                            base,
                            Arrays.copyOf(data, length),
                            Arrays.copyOf(bytes, length),
                            new int[grid.volume()],
                            Arrays.copyOf(bytes, 3 * grid.volume()),
                            new short[2 * grid.volume()])));
        }
        return all;
    }

    /** The limits lie just past the ends of workgroups, where a reach that is too short would show. */
    private Launch image(int width, int most) {
        Extent grid = new Extent(width, 70, 1);
        int[] data = ints(SAFE_LENGTH, dice::number);
        byte[] bytes = new byte[SAFE_LENGTH];
        for (int at = 0; at < bytes.length; at++) bytes[at] = (byte) data[at];
        int volume = grid.volume();
        return new Launch(
                grid,
                dice.below(most) - 2,
                dice.pick(List.of(3, 64, 95, Integer.MAX_VALUE)),
                SAFE_BASE,
                data,
                bytes,
                new int[volume],
                new byte[volume],
                new short[volume]);
    }

    /** Runs with room to spare, with the lowest base and the shortest arrays that Java accepts, and with one less. */
    private static List<Launch> aroundTheLimits(KernelMethod kernel, BiFunction<Integer, Integer, Launch> launch) {
        Predicate<Launch> isLegal = candidate -> kernel.runsAsJava(candidate.grid(), candidate.arguments());
        int base = least(-64, SAFE_BASE, candidate -> isLegal.test(launch.apply(candidate, SAFE_LENGTH)));
        int length = least(1, SAFE_LENGTH, candidate -> isLegal.test(launch.apply(base, candidate)));
        return List.of(
                launch.apply(SAFE_BASE, SAFE_LENGTH),
                launch.apply(base, length),
                launch.apply(base - 1, length),
                launch.apply(base, length - 1));
    }

    private static int least(int from, int to, IntPredicate holds) {
        int middle = Math.floorDiv(from + to, 2);
        return from == to ? from : holds.test(middle) ? least(from, middle, holds) : least(middle + 1, to, holds);
    }

    private Launch cooperative(Extent grid) {
        int length = 2 * Cooperation.MIDDLE;
        return new Launch(
                grid,
                dice.below(4),
                ints(5, () -> dice.below(4)),
                new int[length],
                new int[length],
                ints(length, () -> 1),
                new int[48]);
    }

    private static int[] ints(int length, LongSupplier numbers) {
        return LongStream.generate(numbers)
                .limit(length)
                .mapToInt(value -> (int) value)
                .toArray();
    }
}
