package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.processor.ir.Type;

/** The functions that give the upper half of a product. All need 64-bit integers. */
record HighProducts(Helpers helpers) {
    /** {@return the name of the function on two values of the type} */
    String function(Type type, boolean signed) {
        String name = (signed ? "signed" : "unsigned") + "_high_product_" + Spelling.type(type);
        return helpers.need(
                name,
                () -> "fn $name(a: %s, b: %<s) -> %<s { return %s; }"
                        .formatted(Spelling.type(type), value(type, signed)));
    }

    private String value(Type type, boolean signed) {
        if (!type.isWide()) return signed ? "i32((i64(a) * i64(b)) >> 32u)" : "i32((u64(u32(a)) * u64(u32(b))) >> 32u)";
        String unsigned = "i64(" + ofUnsignedLongs() + "(u64(a), u64(b)))";
        return signed ? unsigned + " - ((a >> 63u) & b) - ((b >> 63u) & a)" : unsigned;
    }

    /** {@return the name of the function on {@code u64}} */
    String ofUnsignedLongs() {
        return helpers.need("high_product", () -> """
                fn $name(a: u64, b: u64) -> u64 {
                    let low = u64(u32(a)) * u64(u32(b));
                    let first = (a >> 32u) * u64(u32(b)) + (low >> 32u);
                    let second = u64(u32(a)) * (b >> 32u) + u64(u32(first));
                    return (a >> 32u) * (b >> 32u) + (first >> 32u) + (second >> 32u);
                }""");
    }
}
