package dev.kernelsmith.processor.targets.wgsl.writer;

/**
 * Longs that are each two atomic words, the lower first, for devices without atomics of 64 bits. An element is torn while
 * an addition is under way. Only a race could show that, since the kernel has no other atomic operation on longs.
 */
final class SplitLongs {
    static final String TYPE = "array<atomic<u32>, 2>";

    private SplitLongs() {}

    /** {@return a function that loads the element at {@code index}} */
    static String load(String element) {
        return """
                fn $name(index: i32) -> i64 {
                    return bitcast<i64>((u64(atomicLoad(&%s[1])) << 32u) | u64(atomicLoad(&%<s[0])));
                }""".formatted(element);
    }

    static String store(String element) {
        return """
                fn $name(index: i32, value: i64) {
                    let bits = bitcast<u64>(value);
                    atomicStore(&%s[0], u32(bits));
                    atomicStore(&%<s[1], u32(bits >> 32u));
                }""".formatted(element);
    }

    /** Whoever makes the lower word wrap around brings the carry, so the sum is right in any order. */
    static String add(String element) {
        return """
                fn $name(index: i32, value: i64) {
                    let bits = bitcast<u64>(value);
                    let low = u32(bits);
                    let before = atomicAdd(&%s[0], low);
                    let high = u32(bits >> 32u) + u32(before > ~low);
                    if (high != 0u) { atomicAdd(&%<s[1], high); }
                }""".formatted(element);
    }
}
