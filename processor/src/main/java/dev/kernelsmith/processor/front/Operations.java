package dev.kernelsmith.processor.front;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Program;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Shape;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import java.util.List;

/** Everything that a front end can do with values, all adding to one emitter. */
public record Operations(
        Emitter emitter,
        Conversions conversions,
        Arithmetic arithmetic,
        ArrayAccess arrays,
        Choices choices,
        Messages messages,
        Intrinsics intrinsics) {

    public static Operations forKernel(Signature signature, Library library) {
        return of(new Emitter(), library, signature.boundsChecks(), signature.workgroupSize());
    }

    /** {@return the operations of library code, which checks nothing and knows of no other invocation} */
    public static Operations forLibrary(Emitter emitter, Library library) {
        return of(emitter, library, false, new Shape(1, 1, 1));
    }

    private static Operations of(Emitter emitter, Library library, boolean checked, Shape workgroup) {
        Conversions conversions = new Conversions(emitter, library);
        ArrayAccess arrays = new ArrayAccess(emitter, checked);
        return new Operations(
                emitter,
                conversions,
                new Arithmetic(emitter, library, checked),
                arrays,
                new Choices(emitter, conversions),
                new Messages(emitter),
                new Intrinsics(emitter, library, arrays, workgroup));
    }

    /** {@return what the kernel's body sees in a parameter} */
    public static Value argument(Signature.Parameter parameter) {
        if (parameter instanceof Signature.IdParameter id) return Scalar.of(id.id());
        if (parameter instanceof Signature.ScalarParameter scalar) return new Scalar(scalar.type(), scalar.input());
        if (parameter instanceof Signature.SharedParameter shared)
            return Value.View.whole(shared.array(), shared.shape());
        Signature.BufferParameter buffer = (Signature.BufferParameter) parameter;
        Array array = buffer.array();
        Double pad = buffer.pad();
        return new Value.View(array, Constant.ZERO, List.of(array.length()), pad == null ? null : padding(array, pad));
    }

    private static Constant padding(Array array, double pad) {
        return array.element() == Type.BOOLEAN ? Constant.of(pad != 0) : Constant.real(array.element(), pad);
    }

    /** {@return the kernel whose body these operations have made} */
    public Program program(Signature signature, Label exit, List<Stmt> body) {
        boolean cooperative = intrinsics.calledSubgroup()
                || Code.cooperates(body)
                || !signature.parameters(Signature.SharedParameter.class).isEmpty();
        Routine main = new Routine(signature.name(), List.of(), null, exit, body);
        return new Program(signature, main, intrinsics.calledWorkgroup() || intrinsics.calledSubgroup(), cooperative);
    }
}
