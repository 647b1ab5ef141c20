package dev.kernelsmith.format;

import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** The runs of launch words that follow the {@link LaunchHeader}, in order. */
public enum LaunchSection {
    /** For each argument, a scalar's value or an array's length in each dimension. */
    ARGUMENTS,
    STATIC_FIELDS,
    TABLE_LENGTHS,
    /** For each class, 1 if its assertions are enabled. */
    ASSERTIONS,
    /** In a kernel that returns a value: each {@link Parts.Word}. */
    REDUCTION,
    /** In a variant that takes one array twice: for each bound array, the binding that holds its elements. */
    ALIASES,
    /** In a shifted variant in WGSL: for each bound array, where it starts in that binding, and its last index. */
    RANGES,
    /** In a windowed variant: the index of the first element that the bindings of streamed arrays hold. */
    WINDOW,
    /** In a proved variant: the factor and the shift for each of the proof's divisors. */
    RECIPROCALS;

    /** {@return the index of this section's first word}, given the words of each section */
    public int start(ToIntFunction<LaunchSection> words) {
        return LaunchHeader.WORDS
                + Stream.of(values()).limit(ordinal()).mapToInt(words).sum();
    }

    /** {@return the number of all launch words}, given that of each section */
    public static int total(ToIntFunction<LaunchSection> words) {
        return LaunchHeader.WORDS + Stream.of(values()).mapToInt(words).sum();
    }
}
