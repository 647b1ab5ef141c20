package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.bytecode.flow.Body;
import dev.kernelsmith.processor.bytecode.structure.Scopes;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayReferences;
import dev.kernelsmith.processor.front.references.ArrayVariable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The locals of one call, its result, and in a constructor the record's fields. */
final class Variables {
    private final Emitter emitter;
    private final Map<Object, Value> values = new HashMap<>();
    private final Map<Object, ArrayVariable> arrays = new HashMap<>();
    private final ArrayReferences references;
    private final Body body;
    private final Location call;

    Variables(Operations operations, Body body, Location call) {
        emitter = operations.emitter();
        references = operations.references();
        this.body = body;
        this.call = call;
    }

    /** {@return what the variable holds at the end of the method} */
    @Nullable
    Value last(Object key) {
        ArrayVariable array = arrays.get(key);
        return array != null ? array.last(call) : values.get(key);
    }

    Value load(Object key) {
        ArrayVariable array = arrays.get(key);
        return array != null ? array.read(call) : Objects.requireNonNull(values.get(key));
    }

    /**
     * Stores a value. The first store declares the variable, and {@link Scopes} moves that if the others are out of its
     * reach.
     *
     * @param isReassigned whether the method has other stores to it
     */
    void store(Object key, String name, boolean isReassigned, Value given, Location at) {
        if (!isReassigned) {
            values.put(key, emitter.snapshot(at, name, given));
            return;
        }
        ValueKinds.requireNoNull(List.of(given), at);
        ArrayVariable array = arrays.get(key);
        if (array != null || (given instanceof Value.View && !values.containsKey(key))) {
            if (!(given instanceof Value.View view)) throw ValueKinds.differentClasses(at);
            if (array == null) arrays.put(key, references.declare(List.of(body, key), name, view, call));
            else array.assign(view, at);
            return;
        }

        Value value = given instanceof Scalar scalar ? Coercions.number(scalar) : given;
        Value variables = values.get(key);
        if (variables == null) {
            values.put(
                    key,
                    value.javaType().isData() ? emitter.variables(at, name, value) : emitter.snapshot(at, name, value));
        } else if (!value.javaType().isData()) {
            if (!value.equals(variables)) throw ValueKinds.unstorable(value.javaType(), at);
        } else if (value.javaType().equals(variables.javaType())) {
            emitter.assign(at, variables, value);
        } else {
            throw ValueKinds.differentClasses(at);
        }
    }
}
