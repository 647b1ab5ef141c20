package dev.kernelsmith.processor.source;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.Emitter;
import dev.kernelsmith.processor.front.Scalar;
import dev.kernelsmith.processor.front.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The parameters and local variables that are in scope. */
final class Locals {
    private final Emitter emitter;
    private final MethodSource source;
    /** An empty value stands for a declaration that had an error. */
    private final Map<String, Optional<Value>> values = new HashMap<>();

    Locals(Emitter emitter, MethodSource source) {
        this.emitter = emitter;
        this.source = source;
    }

    /** {@return the same variables, for a lambda, which can use only those that no longer change} */
    Locals copyFor(MethodSource lambda) {
        Locals copy = new Locals(emitter, lambda);
        copy.values.putAll(values);
        return copy;
    }

    void inScope(Runnable translation) {
        Set<String> outer = new HashSet<>(values.keySet());
        try {
            translation.run();
        } finally {
            // A local never shadows another, so the outer ones are as they were.
            values.keySet().retainAll(outer);
        }
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    @Nullable
    Value get(String name) {
        Optional<Value> value = values.get(name);
        return value == null ? null : value.orElseThrow(() -> new CompileError(List.of()));
    }

    /** Makes a name known before its declaration is translated, so that its uses stay quiet if that fails. */
    void reserve(String name) {
        values.put(name, Optional.empty());
    }

    /** Gives a name its first value. One that is known and never changes needs no variable, and can size an array. */
    void declare(String name, Value value, boolean isFinal, Location at) {
        if (source.assigns(name) && !isFinal) {
            declareVariable(name, value, at);
        } else if (value instanceof Scalar scalar) {
            Scalar kept = new Scalar(scalar.type(), emitter.snapshot(at, name, scalar.expr()));
            values.put(name, Optional.of(kept.constantIf(isFinal && scalar.isConstant())));
        } else {
            values.put(name, Optional.of(emitter.snapshot(at, name, value)));
        }
    }

    void declareVariable(String name, Value value, Location at) {
        values.put(name, Optional.of(emitter.variables(at, name, value)));
    }
}
