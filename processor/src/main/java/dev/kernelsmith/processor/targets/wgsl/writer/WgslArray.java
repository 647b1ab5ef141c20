package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.format.ShaderSwitch;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.AtomicOp;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * How one array is declared, and how its elements are reached.
 */
record WgslArray(Array array, String name, Form form, Helpers helpers) {
    /** What its elements are declared as. */
    enum Form {
        PLAIN,
        VECTORS,
        /** Every access must be an atomic one, since WGSL makes that part of the type. */
        ATOMIC,
        SPLIT_LONGS
    }

    String type() {
        String length = array.isBuffer() ? "" : ", " + length();
        boolean isWords = array.isPacked() || array.element() == Type.BOOLEAN;
        String element = switch (form) {
            case PLAIN -> isWords ? "u32" : valueType();
            case VECTORS -> vectorType();
            case ATOMIC -> "atomic<" + (isWords ? "u32" : bitsType()) + ">";
            case SPLIT_LONGS -> SplitLongs.TYPE;
        };
        return "array<" + element + length + ">";
    }

    private String bitsType() {
        return Spelling.type(array.element().bitsType());
    }

    private String vectorType() {
        return "vec" + array.lanes() + "<" + valueType() + ">";
    }

    String valueType() {
        return Spelling.type(array.element());
    }

    String load(String index) {
        if (array.isPacked()) return helpers.need(name + "get", this::unpacking) + "(" + index + ")";
        // NVIDIA loses stores to a shared array of bool.
        if (array.element() == Type.BOOLEAN) return "(" + element(index) + " != 0u)";
        if (form == Form.SPLIT_LONGS)
            return helpers.need(name + "get", () -> SplitLongs.load(element("index"))) + "(" + index + ")";
        return form == Form.ATOMIC ? fromBits("atomicLoad(" + pointer(index) + ")") : element(index);
    }

    /** {@return the first element of a shared array, as a value that WGSL knows to be uniform} */
    String loadFirstTogether() {
        String value = "workgroupUniformLoad(&" + name + "[0])" + (form == Form.VECTORS ? ".x" : "");
        return array.element() == Type.BOOLEAN ? "(" + value + " != 0u)" : value;
    }

    /** {@return a whole vector}, so that the driver can serve the loads of its elements with one */
    String loadVector(String index) {
        return helpers.need(
                        name + "vector",
                        () -> "fn $name(index: i32) -> %s { return %s; }".formatted(vectorType(), element("index")))
                + "(" + index + ")";
    }

    /** {@return a statement, without its semicolon} */
    String store(String index, String value) {
        if (array.isPacked()) return helpers.need(name + "set", this::packing) + "(" + index + ", " + value + ")";
        if (array.element() == Type.BOOLEAN) return element(index) + " = u32(" + value + ")";
        if (form == Form.SPLIT_LONGS)
            return helpers.need(name + "set", () -> SplitLongs.store(element("index"))) + "(" + index + ", " + value
                    + ")";
        if (form != Form.ATOMIC) return element(index) + " = " + value;
        return "atomicStore(" + pointer(index) + ", "
                + (array.element().isFloating() ? "bitcast<" + bitsType() + ">(" + value + ")" : value) + ")";
    }

    String update(AtomicOp op, List<String> operands) {
        String verb = op.name().charAt(0) + op.name().substring(1).toLowerCase(Locale.ROOT);
        String arguments = "(" + String.join(", ", operands) + ")";
        if (op == AtomicOp.COMPARE_AND_SET) return helpers.need(name + "compareAndSet", this::comparing) + arguments;
        if (array.element().isFloating())
            return helpers.need(
                            name + "atomic" + verb,
                            () -> FloatAtomics.update(op, array.element(), pointer("index"), helpers))
                    + arguments;
        return "atomic" + verb + "(" + pointer(operands.get(0)) + ", " + operands.get(1) + ")";
    }

    /** {@return a statement, without its semicolon}, for {@link SplitLongs} or one of the {@link FloatAtomics#unseenSums} */
    String addUnseen(List<String> operands) {
        String function = helpers.need(
                name + "addUnseen",
                () -> form == Form.SPLIT_LONGS
                        ? SplitLongs.add(element("index"))
                        : FloatAtomics.addUnseen(pointer("index")));
        return function + "(" + String.join(", ", operands) + ")";
    }

    /** {@return one of the elements that the array is declared with}, whatever the index, on any back end */
    String element(String index) {
        // Mesa 22's software GL also misplaces a store to a local array unless its index comes from an addition.
        String confine = helpers.need(
                "confine", () -> """
                fn $name(index: i32, length: u32) -> i32 {
                    return select(index, i32(min(u32(index), length - 1u) + %s), %s);
                }""".formatted(Spelling.HIDDEN_ZERO, ShaderSwitch.CONFINE_INDICES.constant()));
        if (!array.isBuffer()) return name + "[" + confine + "(" + index + ", " + length() + "u)]";
        String inside = helpers.need(
                name + "index",
                () -> "fn $name(index: i32) -> i32 { return %s(index, arrayLength(&%s)); }".formatted(confine, name));
        return name + "[" + inside + "(" + index + ")]";
    }

    private int length() {
        return form == Form.VECTORS
                ? (array.fixedLength() + array.lanes() - 1) / array.lanes()
                : Math.max(1, array.fixedLength());
    }

    private String pointer(String index) {
        return "&" + element(index);
    }

    private String fromBits(String bits) {
        return array.element().isFloating() ? "bitcast<" + valueType() + ">(" + bits + ")" : bits;
    }

    private String unpacking() {
        String word = form == Form.ATOMIC ? "atomicLoad(" + pointer(wordIndex()) + ")" : element(wordIndex());
        return """
                fn $name(index: i32) -> %s {
                    let low = %s >> %s;
                    return %s;
                }""".formatted(valueType(), word, shift(), fromLowBits());
    }

    private String fromLowBits() {
        int spare = Integer.SIZE - bits();
        return switch (array.element()) {
            case BOOLEAN -> "(low & 0xFFu) != 0u";
            case CHAR -> "i32(low & 0xFFFFu)";
            default -> "bitcast<i32>(low << " + spare + "u) >> " + spare + "u";
        };
    }

    /** {@return a packed element at a constant distance from another}, in a form that lets the driver share most of the work */
    String loadFromRun(String start, String distance) {
        return helpers.need(name + "run", this::unpackingRun) + "(" + start + ", " + distance + ")";
    }

    /** The second word is shifted in two steps, since a count of 32 would not clear it. */
    private String unpackingRun() {
        return """
                fn $name(index: i32, distance: i32) -> %s {
                    let word = (%s) + distance / %d;
                    let shift = %s;
                    let joined = (%s >> shift) | ((%s << 1u) << (31u - shift));
                    let low = joined >> (u32(distance %% %3$d) * %du);
                    return %s;
                }""".formatted(
                        valueType(),
                        wordIndex(),
                        Integer.SIZE / bits(),
                        shift(),
                        element("word"),
                        element("word + 1"),
                        bits(),
                        fromLowBits());
    }

    /** {@return a statement that stores four packed elements}, from four times the index on, as whole words */
    String storeWords(String index, String values) {
        return helpers.need(name + "set4", this::packingFour) + "(" + index + ", " + values + ")";
    }

    private String packingFour() {
        int words = array.element().bytes();
        List<String> lanes = List.of("a", "b", "c", "d");
        Lines out = new Lines();
        out.braced("fn $name(index: i32, a: %s, b: %<s, c: %<s, d: %<s)".formatted(valueType()), () -> {
            for (int word = 0; word < words; word++) {
                StringJoiner parts = new StringJoiner(" | ");
                for (int shift = 0; shift < Integer.SIZE; shift += bits()) {
                    String lane = lanes.get((word * Integer.SIZE + shift) / bits());
                    parts.add("((u32(%s) & %su) << %su)".formatted(lane, (1 << bits()) - 1, shift));
                }
                out.add("atomicStore(%s, %s);".formatted(pointer(words == 1 ? "index" : "2 * index + " + word), parts));
            }
        });
        return out.toString().stripTrailing();
    }

    /** Neighbours share a word. No bit takes a passing value, so invocations may store the same value at once. */
    private String packing() {
        if (array.element() == Type.BOOLEAN) return """
                fn $name(index: i32, value: bool) {
                    let shift = %s;
                    if (value) { atomicOr(%s, 1u << shift); } else { atomicAnd(%<s, ~(255u << shift)); }
                }""".formatted(shift(), pointer(wordIndex()));
        return """
                fn $name(index: i32, value: %s) {
                    let mask = %su << %s;
                    let bits = (u32(value) << %<s) & mask;
                    atomicAnd(%s, bits | ~mask);
                    atomicOr(%<s, bits);
                }""".formatted(valueType(), (1 << bits()) - 1, shift(), pointer(wordIndex()));
    }

    private int bits() {
        return array.element().bytes() * Byte.SIZE;
    }

    private String wordIndex() {
        return "index >> " + (bits() == Byte.SIZE ? "2u" : "1u");
    }

    private String shift() {
        return "((u32(index) & " + (Integer.SIZE / bits() - 1) + "u) * " + bits() + "u)";
    }

    /** WGSL's exchange may fail for no reason, and Java's may not. */
    private String comparing() {
        return """
                fn $name(index: i32, expected: %s, value: %<s) -> bool {
                    loop {
                        let attempt = atomicCompareExchangeWeak(%s, expected, value);
                        if (attempt.exchanged | (attempt.old_value != expected)) { return attempt.exchanged; }
                    }
                    return false;
                }""".formatted(valueType(), pointer("index"));
    }
}
