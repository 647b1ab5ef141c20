package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.processor.ir.Type;
import java.util.List;

/**
 * Longs that are each two atomic words, the lower first, for devices without atomics of 64 bits. An element is torn while
 * an addition is under way. Only a race could show that, since the kernel has no other atomic operation on longs.
 */
final class SplitLongs {
    static final String TYPE = "array<atomic<u32>, 2>";

    private SplitLongs() {}

    /** {@return a function that loads the element at {@code index}} */
    static String load(String element, WordPairs pairs) {
        String value = pairs.join(Type.LONG, "atomicLoad(&" + element + "[0])", "atomicLoad(&" + element + "[1])");
        return """
                fn $name(index: i32) -> %s {
                    return %s;
                }""".formatted(pairs.type(Type.LONG), value);
    }

    static String store(String element, WordPairs pairs) {
        List<String> words = pairs.words("value", Type.LONG);
        return """
                fn $name(index: i32, value: %2$s) {
                    atomicStore(&%1$s[0], %3$s);
                    atomicStore(&%1$s[1], %4$s);
                }""".formatted(element, pairs.type(Type.LONG), words.get(0), words.get(1));
    }

    /** Whoever makes the lower word wrap around brings the carry, so the sum is right in any order. */
    static String add(String element, WordPairs pairs) {
        List<String> words = pairs.words("value", Type.LONG);
        return """
                fn $name(index: i32, value: %2$s) {
                    let low = %3$s;
                    let before = atomicAdd(&%1$s[0], low);
                    let high = %4$s + u32(before > ~low);
                    if (high != 0u) { atomicAdd(&%1$s[1], high); }
                }""".formatted(element, pairs.type(Type.LONG), words.get(0), words.get(1));
    }
}
