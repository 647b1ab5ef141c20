package dev.kernelsmith.format.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LaunchProofTest {
    private static final long[] CENTRES = {0, 0, 0, 30, -30, 1 << 16, Integer.MAX_VALUE - 8, Integer.MIN_VALUE + 8};

    private final Random random = new Random(1);

    @Test
    void divisorsSurviveTheText() {
        String text = "word 8;number 9;inside 0 1;divisor 8 unsigned-int;divisor 9 long";
        assertThat(LaunchProof.parse(text).divisors())
                .containsExactly(new Divisor(8, Divisor.Kind.UNSIGNED_INT), new Divisor(9, Divisor.Kind.LONG));
        assertThat(LaunchProof.parse(text)).hasToString(text);
        assertThatIllegalArgumentException().isThrownBy(() -> LaunchProof.parse("number 1;divisor -1 int"));
    }

    private static Arguments covers(Rule rule, LongBinaryOperator operation) {
        return Arguments.of(rule, operation);
    }

    static Stream<Arguments> operations() {
        return Stream.of(
                covers(Rule.PLUS, (a, b) -> a + b),
                covers(Rule.MINUS, (a, b) -> a - b),
                covers(Rule.TIMES, (a, b) -> a * b),
                covers(Rule.QUOTIENT, (a, b) -> b == 0 ? 0 : a / b),
                covers(Rule.QUOTIENT, (a, b) -> b == 0 ? 0 : Math.floorDiv(a, b)),
                covers(Rule.REMAINDER, (a, b) -> b == 0 ? 0 : a % b),
                covers(Rule.MIN, Math::min),
                covers(Rule.MAX, Math::max),
                covers(Rule.AND, (a, b) -> a & b),
                covers(Rule.OR, (a, b) -> a | b),
                covers(Rule.OR, (a, b) -> a ^ b),
                covers(Rule.UNSIGNED, (a, b) -> Integer.toUnsignedLong((int) a)),
                covers(Rule.POWER, (a, b) -> Integer.toUnsignedLong(1 << a)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("operations")
    void aRuleLeavesOutNoResult(Rule rule, LongBinaryOperator operation) {
        for (int trial = 0; trial < 2000; trial++) {
            Bounds a = someInts();
            Bounds b = rule.operands() == 1 ? a : someInts();
            Bounds result = rule.apply(a, b, b);
            for (long x : members(a)) {
                for (long y : members(b)) {
                    if (!has(result, operation.applyAsLong(x, y)))
                        throw new AssertionError(rule + " of " + x + " and " + y + " is not in " + result);
                }
            }
        }
    }

    @Test
    void aComparisonOfIntsThatWrapAroundTellsNothing() {
        Bounds wraps = new Bounds(0, 1L << 31);
        assertThat(Rule.BELOW.apply(wraps, Bounds.of(9), Bounds.of(9)).low()).isEqualTo(9 - (1L << 31));
        assertThat(Rule.BELOW.apply(new Bounds(0, 99), Bounds.of(9), Bounds.of(9)))
                .isEqualTo(new Bounds(1, 9));
    }

    @Test
    void aCounterThatCanWrapAroundHasNoBounds() {
        Bounds last = Bounds.of(Integer.MAX_VALUE - 2);
        assertThat(Rule.PASSES.apply(Bounds.of(1), Bounds.of(2), last)).isEqualTo(new Bounds(0, (1 << 30) - 2));
        assertThat(Rule.PASSES.apply(Bounds.of(1), Bounds.of(3), last)).isEqualTo(Bounds.UNBOUNDED);
        assertThat(Rule.PASSES.apply(Bounds.of(1), Bounds.of(0), last)).isEqualTo(Bounds.UNBOUNDED);
    }

    @Test
    void productsBeyondALongDoNotComeBackInside() {
        LaunchProof fourthPower = LaunchProof.parse("word 0;times 0 0;times 1 1;word 1;inside 2 3");
        assertThat(fourthPower.holdsFor(new int[] {3, 82})).isTrue();
        assertThat(fourthPower.holdsFor(new int[] {3, 81})).isFalse();
        assertThat(fourthPower.holdsFor(new int[] {1 << 16, 82})).isFalse();
        assertThat(fourthPower).hasToString("word 0;times 0 0;times 1 1;word 1;inside 2 3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "word", "word -1", "word 0;plus 0", "word 0;plus 0 1", "word 0;root 0", "number x"})
    void aDamagedTextIsRefused(String text) {
        assertThatIllegalArgumentException().isThrownBy(() -> LaunchProof.parse(text));
    }

    private Bounds someInts() {
        long a = CENTRES[random.nextInt(CENTRES.length)] + random.nextInt(17) - 8;
        long b = random.nextInt(4) == 0 ? a : CENTRES[random.nextInt(CENTRES.length)] + random.nextInt(17) - 8;
        return new Bounds(Math.min(a, b), Math.max(a, b));
    }

    private List<Long> members(Bounds bounds) {
        List<Long> members = new ArrayList<>(List.of(bounds.low(), bounds.high()));
        for (int i = 0; i < 3; i++) members.add(random.nextLong(bounds.low(), bounds.high() + 1));
        return members;
    }

    private static boolean has(Bounds bounds, long value) {
        return bounds.isUnbounded() || (value >= bounds.low() && value <= bounds.high());
    }
}
