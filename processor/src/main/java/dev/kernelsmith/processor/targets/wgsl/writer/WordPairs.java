package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;

/**
 * Says how a shader holds longs and doubles.
 *
 * @param inUse whether each is a vector of two ints, the lower first. In memory that has the layout of the real thing.
 */
record WordPairs(boolean inUse) {
    private static final String TYPE = "vec2<i32>";

    /** {@return whether values of the type are such vectors} */
    boolean hold(Type type) {
        return inUse && type.isWide();
    }

    String type(Type type) {
        return hold(type) ? TYPE : Spelling.type(type);
    }

    String literal(Constant value) {
        if (!hold(value.type())) return Spelling.literal(value);
        return "%s(%s, %s)"
                .formatted(TYPE, Spelling.literal(Constant.of(value.intValue())), Spelling.literal(Constant.of((int)
                        (value.bits() >> Integer.SIZE))));
    }

    /** {@return the value as one or two {@code u32}, low first} */
    List<String> words(String value, Type type) {
        return hold(type) ? List.of("u32((" + value + ").x)", "u32((" + value + ").y)") : Spelling.words(value, type);
    }

    /** {@return a long or double from two {@code u32}} */
    String join(Type type, String low, String high) {
        return inUse
                ? TYPE + "(i32(" + low + "), i32(" + high + "))"
                : "bitcast<" + Spelling.type(type) + ">((u64(" + high + ") << 32u) | u64(" + low + "))";
    }
}
