package dev.kernelsmith.processor.targets.ptx.values;

import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import java.util.List;
import java.util.Set;

/** Converts between a float and the bits of a half in an int. Both instructions keep subnormal halves. */
record HalfConversions(KnownValues values, Computation computation) {
    static final Set<String> NATIVE_ROUTINES = Set.of("Halves.toFloat", "Halves.fromFloat");

    /** The hardware makes 0x7FFF of every NaN, and nothing else above this. */
    private static final int JAVAS_NAN = 0x7E00;

    PtxValue convert(PtxValue value) {
        return value.type() == Type.FLOAT
                ? computation.of(Op.MIN, throughHalf(value, "cvt.rn.f16.f32", "cvt.s32.s16", Type.INT), JAVAS_NAN)
                : throughHalf(value, "cvt.u16.u32", "cvt.f32.f16", Type.FLOAT);
    }

    private PtxValue throughHalf(PtxValue value, String narrowing, String widening, Type type) {
        Token source = values.inRegister(value);
        return values.get(List.of(narrowing, source), () -> {
            Assembly out = values.out();
            Token half = Token.of("%" + out.name("half"));
            out.declare(".reg .b16 " + half);
            out.add(Instruction.pure(narrowing, half, List.of(source)));
            return values.in(out.compute(type, widening, half), type);
        });
    }
}
