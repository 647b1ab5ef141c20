package dev.kernelsmith.conformance.fuzz;

import static org.assertj.core.api.Assertions.catchThrowable;

import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.conformance.harness.Values;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.KernelFaultException;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.LongSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Runs a compiled program as plain Java and on a device, on several sets of arguments. */
final class Comparison {
    private static final Extent GRID = Extent.of(67);
    private static final int TABLE_LENGTH = 64;
    private static final Device JVM = new Device(GpuOptions.Device.JVM, false);
    private static final int ROUNDS = 4;
    private static final Pattern BAD_INDEX = Pattern.compile("Index (\\S+) out of bounds for length (\\d+)");

    private Comparison() {}

    /** Describes the first difference. For an odd seed, the later rounds pass one array for several parameters. */
    static Optional<String> difference(KernelMethod java, KernelMethod launched, Gpu gpu, long seed) {
        Dice dice = new Dice(~seed);
        if (Program.cooperates(seed)) {
            return Stream.of(new Extent(6, 4, 1), new Extent(1, 5, 1))
                    .flatMap(grid -> fromJvmDevice(java, launched, gpu, grid, dice).stream())
                    .findFirst();
        }
        for (int round = 0; round < ROUNDS; round++) {
            Object[] actual = arguments(dice, round, seed % 2 == 1);
            Object[] expected = Values.copy(actual);
            List<RuntimeException> thrown = java.runAsJava(GRID, expected);
            Optional<String> difference;
            try {
                launched.launchWithArrays(gpu, GRID, actual);
                difference = thrown.isEmpty()
                        ? Values.difference(expected, actual)
                        : Optional.of("no fault, where Java throws " + thrown.get(0));
            } catch (GpuException e) {
                boolean javas = e instanceof KernelFaultException
                        && thrown.stream().anyMatch(cause -> describes(e.getMessage(), cause));
                difference = javas
                        ? Optional.empty()
                        : Optional.of(e + ", where Java throws "
                                + thrown.stream()
                                        .findFirst()
                                        .map(Object::toString)
                                        .orElse("nothing"));
            }
            if (difference.isPresent()) {
                return Optional.of("in round " + round + ", " + difference.get());
            }
        }
        return Optional.empty();
    }

    /** An index may be out of range, and then it is enough that both fault. */
    private static Optional<String> fromJvmDevice(
            KernelMethod java, KernelMethod launched, Gpu gpu, Extent grid, Dice dice) {
        int length = 2 * Cooperation.MIDDLE;
        int[] table = IntStream.generate(() -> dice.below(4)).limit(5).toArray();
        Object[] expected = {
            dice.below(4),
            table,
            new int[length],
            new int[length],
            IntStream.generate(() -> 1).limit(length).toArray(),
            new int[48]
        };
        Object[] actual = Values.copy(expected);
        Throwable wanted = catchThrowable(() -> java.launchWithArrays(JVM.gpu(), grid, expected));
        Throwable found = catchThrowable(() -> launched.launchWithArrays(gpu, grid, actual));
        if (wanted == null && found == null) {
            return Values.difference(expected, actual).map(difference -> "over " + grid + ", " + difference);
        }
        boolean bothOutside = Stream.of(wanted, found)
                .allMatch(thrown -> String.valueOf(thrown).contains("out of bounds"));
        return bothOutside
                ? Optional.empty()
                : Optional.of("over " + grid + ", " + found + ", where the JVM device throws " + wanted);
    }

    /** Hot code may throw without a message, and then only the kind of fault can be compared. */
    private static boolean describes(String fault, RuntimeException thrown) {
        if (thrown instanceof ArithmeticException) {
            return fault.contains("division by zero");
        }
        Matcher index = BAD_INDEX.matcher(String.valueOf(thrown.getMessage()));
        return index.matches()
                ? fault.matches(".*index " + index.group(1) + " .* length " + index.group(2) + "\\b.*")
                : fault.contains("out of bounds");
    }

    private static Object[] arguments(Dice dice, int round, boolean aliases) {
        int length = GRID.x() * Scope.SLICE;
        // Small numbers keep indices and divisors legal for longer, and make comparisons go both ways.
        LongSupplier numbers = round == 1 ? () -> 1 + dice.below(7) : dice::number;
        IntFunction<int[]> ints = size -> LongStream.generate(numbers)
                .limit(size)
                .mapToInt(value -> (int) value)
                .toArray();
        int[] p = ints.apply(length);
        int[] q = aliases && round == 2 ? p : ints.apply(length);
        int[] r = aliases && round >= 2 ? q : ints.apply(length);
        byte[] bytes = new byte[length];
        char[] chars = new char[length];
        for (int n = 0; n < length; n++) {
            bytes[n] = (byte) numbers.getAsLong();
            chars[n] = (char) numbers.getAsLong();
        }
        return new Object[] {
            (int) numbers.getAsLong(),
            numbers.getAsLong(),
            ints.apply(TABLE_LENGTH),
            p,
            q,
            r,
            LongStream.generate(numbers).limit(length).toArray(),
            bytes,
            chars
        };
    }
}
