package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.bytecode.calls.Linker;
import dev.kernelsmith.processor.bytecode.flow.Body;
import dev.kernelsmith.processor.bytecode.flow.Webs;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.FieldInsnNode;

/** One call of a compiled method: its variables, its result, and the places of its instructions. */
public final class Activation {
    private static final Object RESULT = new Object();

    private final Linker linker;
    private final Body body;
    private final Location call;
    private final Variables variables;
    private final boolean isConstructor;

    /** Null in the constructor of an exception, whose fields nothing reads. */
    private final JavaType.@Nullable RecordType constructed;

    public Activation(Linker linker, Body body, Location call) {
        this.linker = linker;
        this.body = body;
        this.call = call;
        variables = new Variables(linker.operations(), body, call);
        isConstructor = body.method().name.equals(JavaMethod.CONSTRUCTOR);
        constructed =
                isConstructor && linker.files().classes().type(body.className()) instanceof JavaType.RecordType type
                        ? type
                        : null;
    }

    Linker linker() {
        return linker;
    }

    Body body() {
        return body;
    }

    /** {@return whether the instruction only serves to make an exception} */
    public boolean isThrowing(int index) {
        if (body.leadsToThrow(index)) return true;
        if (!linker.caller().isThrowing()) return false;
        String made = isConstructor
                ? body.className()
                : org.objectweb.asm.Type.getReturnType(body.method().desc).getClassName();
        return linker.isException(made);
    }

    /** Errors are reported at the user's call. Faults have the helper's own line, unless it is part of the language. */
    public Location locate(int index) {
        return body.isVector() ? call : new Location(body.file(), body.line(index), body.name(), call.anchor(), call);
    }

    public void bind(@Nullable Value self, List<Value> arguments) {
        int slot = 0;
        if (self != null) store(body.webs().ofParameter(slot), self, call);
        if (self != null || isConstructor) slot++;
        org.objectweb.asm.Type[] types = org.objectweb.asm.Type.getArgumentTypes(body.method().desc);
        for (int i = 0; i < types.length; i++) {
            store(body.webs().ofParameter(slot), arguments.get(i), call);
            slot += types[i].getSize();
        }
    }

    Operand load(Webs.Web local) {
        if (isConstructor && local == body.webs().ofParameter(0)) return Operand.Special.UNFINISHED;
        return new Operand.Plain(variables.load(local));
    }

    void store(Webs.Web local, Value value, Location at) {
        variables.store(local, local.name(), local.isReassigned(), value, at);
    }

    /** Sets a component of the record that this constructor makes. */
    void storeField(String name, Value value, Location at) {
        boolean isReassigned = body.count(instruction -> instruction instanceof FieldInsnNode field
                        && field.getOpcode() == Opcodes.PUTFIELD
                        && field.name.equals(name))
                > 1;
        variables.store(name, name, isReassigned, value, at);
    }

    void storeResult(Value value, Location at) {
        boolean isReassigned = body.count(instruction ->
                        instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.ARETURN)
                > 1;
        variables.store(RESULT, body.method().name, isReassigned, value, at);
    }

    public Value result() {
        if (isConstructor && constructed == null) return Objects.requireNonNull(variables.last(RESULT));
        if (constructed != null) return unfinished(constructed, call);
        return held(RESULT, linker.files().type(body.method().desc), call);
    }

    /** {@return the operand, if it is a value of the kernel language} */
    Value value(Operand operand, Location at) {
        Value value = valueOrNull(operand, at);
        ValueKinds.requireNoNull(List.of(value), at);
        return value;
    }

    /** {@return the array or object whose element or member is used, or a stand-in after a fault if it is null} */
    Value followed(Operand operand, Location at) {
        return valueOrNull(operand, at) instanceof Value.Null none
                ? linker.operations().failInstead(none.javaType(), NullPointerException.class.getName(), at)
                : value(operand, at);
    }

    Value valueOrNull(Operand operand, Location at) {

        if (operand instanceof Operand.Plain plain) return plain.value().exact();
        if (operand == Operand.Special.UNFINISHED && constructed != null) return unfinished(constructed, at);
        if (operand instanceof Operand.Rows) throw ValueKinds.sharedRow(at);
        if (operand instanceof Operand.Objects array) return new Value.Arguments(List.copyOf(array.elements()));
        throw operand instanceof Operand.Builder ? Problem.STRING.at(at) : Problem.ALLOCATION.at(at);
    }

    private Value unfinished(JavaType.RecordType type, Location at) {
        return new Value.Struct(
                type,
                IntStream.range(0, type.names().size())
                        .mapToObj(i -> held(type.names().get(i), type.types().get(i), at))
                        .toList());
    }

    /** Zero stands for what is not assigned yet, or never is because the method always throws. */
    private Value held(Object key, JavaType type, Location at) {
        if (type.equals(JavaType.Named.VOID)) return Value.None.VOID;
        Value value = variables.last(key);
        if (value == null && key != RESULT && !type.isData()) return Value.None.VOID;
        return value == null ? ValueKinds.zero(type, at) : linker.coercions().to(type, value, at);
    }
}
