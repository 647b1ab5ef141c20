package dev.kernelsmith.processor.front;

import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.calls.Intrinsics;
import dev.kernelsmith.processor.front.calls.MathCalls;
import dev.kernelsmith.processor.front.calls.Messages;
import dev.kernelsmith.processor.front.calls.TileCalls;
import dev.kernelsmith.processor.front.emit.AssumptionList;
import dev.kernelsmith.processor.front.emit.DoubleSources;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.MathLibrary;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.operators.Arithmetic;
import dev.kernelsmith.processor.front.operators.ArrayAccess;
import dev.kernelsmith.processor.front.operators.Choices;
import dev.kernelsmith.processor.front.operators.Conversions;
import dev.kernelsmith.processor.front.operators.Fields;
import dev.kernelsmith.processor.front.references.ArrayForms;
import dev.kernelsmith.processor.front.references.ArrayReferences;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Everything that a front end can do with values, all adding to one emitter. */
public record Operations(
        Emitter emitter,
        Conversions conversions,
        Arithmetic arithmetic,
        ArrayAccess arrays,
        ArrayReferences references,
        Fields fields,
        Choices choices,
        Messages messages,
        Intrinsics intrinsics,
        DoubleSources doubles,
        AssumptionList assumptions) {

    public static Operations forKernel(Signature signature, MathLibrary library, ArrayForms forms) {
        return of(
                new Emitter(),
                library,
                forms,
                signature.boundsChecks(),
                signature.exactFloats() ? Arithmetic.Reals.EXACT : Arithmetic.Reals.USUAL,
                signature.workgroupSize());
    }

    /** {@return the operations of library code, which checks nothing and knows of no other invocation} */
    public static Operations forLibrary(Emitter emitter, MathLibrary library) {
        return of(emitter, library, ArrayForms.none(), false, Arithmetic.Reals.BARE, new WorkgroupSize(1, 1, 1));
    }

    private static Operations of(
            Emitter emitter,
            MathLibrary library,
            ArrayForms forms,
            boolean checked,
            Arithmetic.Reals reals,
            WorkgroupSize workgroup) {
        Conversions conversions = new Conversions(emitter, library);
        ArrayAccess arrays = new ArrayAccess(emitter, checked);
        ArrayReferences references = new ArrayReferences(emitter, forms);
        AssumptionList assumptions = new AssumptionList();
        return new Operations(
                emitter,
                conversions,
                new Arithmetic(emitter, library, checked, reals),
                arrays,
                references,
                new Fields(arrays, assumptions),
                new Choices(emitter, conversions),
                new Messages(emitter),
                new Intrinsics(
                        emitter,
                        new MathCalls(emitter, library, reals == Arithmetic.Reals.EXACT),
                        new TileCalls(emitter, library, references, workgroup),
                        arrays,
                        workgroup),
                new DoubleSources(),
                assumptions);
    }

    /** {@return the launch words of a value of a data type}, told from all others by {@code key} */
    public static List<Input.Argument> words(String key, String name, JavaType type) {
        return type.leaves().stream()
                .map(leaf -> new Input.Argument(key + leaf.path(), name + leaf.path(), leaf.type()))
                .toList();
    }

    /** {@return what the kernel's body sees in parameters of these types}, which take up the signature's in order */
    public static List<Value> arguments(Iterator<Signature.Parameter> parameters, List<JavaType> types) {
        List<Value> values = new ArrayList<>();
        for (JavaType type : types) {
            values.add(
                    type instanceof JavaType.RecordType record && record.isRecordOfArrays()
                            ? new Value.Struct(record, arguments(parameters, record.types()))
                            : argument(parameters.next(), type));
        }
        return values;
    }

    private static Value argument(Signature.Parameter parameter, JavaType type) {
        if (parameter instanceof Signature.IdParameter id) return Scalar.of(id.id());
        if (parameter instanceof Signature.ScalarParameter scalar)
            return type.assemble(scalar.words().iterator());
        if (parameter instanceof Signature.SharedParameter shared) {
            return Value.View.whole(
                    shared.array(),
                    type.innermost(),
                    shared.shape().stream().map(Constant::of).toList(),
                    null);
        }
        Signature.BufferParameter buffer = (Signature.BufferParameter) parameter;
        Double pad = buffer.pad();
        return Value.View.whole(
                buffer.array(), type.innermost(), buffer.shape(), pad == null ? null : padding(buffer.array(), pad));
    }

    private static Constant padding(Array array, double pad) {
        return array.element() == Type.BOOLEAN ? Constant.of(pad != 0) : Constant.real(array.element(), pad);
    }

    /** {@return a static field, or one of a record or enum} */
    public Value read(@Nullable Value owner, JavaField field, Location at) {
        // javac puts a constant in place of each read, even of one before its initialiser.
        if (owner instanceof Value.Struct
                && field.constant() != null
                && field.type().isData()) return Scalar.literal(field.constant());

        return owner == null ? fields.readStatic(field, at) : fields.read(owner, field, at);
    }

    /** Notes that the kernel counts on the value not being null. If it is a table, its length then matters. */
    public void assumeNotNull(Value value, Location at) {
        if (value instanceof Value.View view && view.array().isTable()) emitter.declare(at, "present", view.length());
    }

    /** Adds a fault where Java would not get a value. {@return what the code after it uses} */
    public Value failInstead(JavaType type, String message, Location at) {
        emitter.require(at, Constant.FALSE, message);
        if (type.equals(JavaType.Named.VOID)) return Value.None.VOID;
        if (type.dimensions() == 0) return ValueKinds.zero(type, at);
        return arrays.create("absent", type.innermost(), Collections.nCopies(type.dimensions(), 1), at);
    }

    /** {@return the kernel whose body these operations have made} */
    public TranslatedKernel program(Signature signature, Routine kernel, @Nullable Routine combiner) {
        List<Stmt> body = kernel.body();
        boolean cooperative = intrinsics.calledSubgroup()
                || Code.cooperates(body)
                || !signature.parameters(Signature.SharedParameter.class).isEmpty();
        Routine main = kernel.with(references.resolve(body, cooperative));
        Routine combining = combiner == null ? null : combiner.with(references.resolve(combiner.body(), false));
        boolean callsGroup = intrinsics.calledWorkgroup() || intrinsics.calledSubgroup();
        return new TranslatedKernel(
                signature,
                main,
                combining,
                callsGroup,
                cooperative,
                fields.captures(),
                doubles.unintended(),
                assumptions.all());
    }
}
