package dev.kernelsmith.processor.front.operators;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.AssumptionList;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaField;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Layout;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Capture;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads fields, and lists those whose values the runtime must supply. */
public final class Fields {
    private final ArrayAccess arrays;
    private final AssumptionList assumptions;
    private final Map<JavaField, Value> values = new HashMap<>();
    private final List<Capture> captures = new ArrayList<>();

    public Fields(ArrayAccess arrays, AssumptionList assumptions) {
        this.assumptions = assumptions;
        this.arrays = arrays;
    }

    public List<Capture> captures() {
        return List.copyOf(captures);
    }

    public Value readStatic(JavaField field, Location at) {
        if (!field.isStatic()) throw Problem.INSTANCE_STATE.at(at, "the field " + field.name());
        if (field.constant() instanceof String text) return Value.Text.of(text);
        if (field.constant() != null) return Scalar.literal(field.constant());
        if (!field.isFinal())
            throw Problem.STATIC_STATE.at(at, field.name(), "Make it final, or pass its value as a parameter");
        JavaType type = field.type();
        assumptions.addLayouts(type);
        if (type instanceof JavaType.EnumType owner && field.isEnumConstant()) {
            return new Value.EnumValue(owner, Constant.of(owner.constants().indexOf(field.name())));
        }
        if (!type.innermost().isData()) throw ValueKinds.unstorable(type.innermost(), at);
        return values.computeIfAbsent(
                field,
                key -> type.isData()
                        ? word(field)
                        : field.isRagged() ? ragged(field) : table(field, Capture.Kind.TABLE, type.dimensions()));
    }

    /** {@return a field of a record or enum} */
    public Value read(Value owner, JavaField field, Location at) {
        if (field.isStatic()) return readStatic(field, at);
        Value component = owner instanceof Value.Struct struct ? struct.field(field.name()) : null;
        if (component != null) return component;
        if (!(owner instanceof Value.EnumValue constant) || !field.isFinal()) {
            throw Problem.INSTANCE_STATE.at(at, "the field " + field.name());
        }
        if (!field.type().isData()) throw ValueKinds.unstorable(field.type(), at);
        assumptions.addLayouts(field.type());
        Value table = values.computeIfAbsent(field, key -> table(field, Capture.Kind.ENUM_TABLE, 1));
        return arrays.element((Value.View) table, constant.ordinal(), false, at);
    }

    private Value word(JavaField field) {
        JavaType type = field.type();
        List<Input.Argument> words = Operations.words(field.owner() + "." + field.name(), field.name(), type);
        Capture.Kind kind = type instanceof JavaType.Primitive ? Capture.Kind.PRIMITIVE : Capture.Kind.OBJECT;
        captures.add(new Capture(kind, field.owner(), field.name(), type.toString(), words, null));
        return type.assemble(words.iterator());
    }

    private Value ragged(JavaField field) {
        Value.View values = (Value.View) table(field, Capture.Kind.JOINED_ROWS, 1);
        Array starts = Array.table(field.name() + ".starts", Type.INT);
        captures.add(new Capture(
                Capture.Kind.ROW_STARTS,
                field.owner(),
                field.name(),
                field.type().toString(),
                starts.lengths(1),
                starts));
        return arrays.ragged(values, starts);
    }

    private Value table(JavaField field, Capture.Kind kind, int dimensions) {
        JavaType element = field.type().innermost();
        Array array = Array.table(field.name(), Layout.storage(element));
        List<Input.Length> shape = array.lengths(dimensions);
        captures.add(new Capture(kind, field.owner(), field.name(), field.type().toString(), shape, array));
        return Value.View.whole(array, element, shape, null);
    }
}
