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
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parameters and local variables that are in scope. */
final class Locals {
    private final Emitter emitter;
    private final MethodSource source;
    private final Map<String, Supplier<Value>> values = new HashMap<>();
    private Scope scope;

    Locals(Emitter emitter, MethodSource source) {
        this.emitter = emitter;
        this.source = source;
        scope = source.setting().scope();
    }

    /** {@return what all other names mean here} */
    Scope scope() {
        return scope;
    }

    void declare(ParsedClass record) {
        scope = new ParsedScope(scope, record, false);
    }

    /** {@return the same variables, for a lambda, which can use only those that no longer change} */
    Locals copyFor(MethodSource lambda) {
        Locals copy = new Locals(emitter, lambda);
        copy.values.putAll(values);
        return copy;
    }

    void inScope(Runnable translation) {
        Set<String> outer = new HashSet<>(values.keySet());
        Scope outerScope = scope;
        try {
            translation.run();
        } finally {
            // A local never shadows another, so the outer ones are as they were.
            values.keySet().retainAll(outer);
            scope = outerScope;
        }
    }

    /** {@return the result of a translation in which the variables of patterns are in scope} */
    <T> T with(Map<String, Supplier<Value>> bindings, Supplier<T> translation) {
        add(bindings);
        try {
            return translation.get();
        } finally {
            values.keySet().removeAll(bindings.keySet());
        }
    }

    void add(Map<String, Supplier<Value>> bindings) {
        values.putAll(bindings);
    }

    static Supplier<Value> known(Value value) {
        return () -> value;
    }

    /** {@return what stands for a variable that cannot be used} */
    static Supplier<Value> failing(CompileError error) {
        return () -> {
            throw error;
        };
    }

    boolean has(String name) {
        return values.containsKey(name);
    }

    @Nullable
    Value get(String name) {
        Supplier<Value> value = values.get(name);
        return value == null ? null : value.get();
    }

    /** Makes a name known before its declaration is translated, so that its uses stay quiet if that fails. */
    void reserve(String name) {
        values.put(name, failing(new CompileError(List.of())));
    }

    /** Gives a name its first value. One that is known and never changes needs no variable, and can size an array. */
    void declare(String name, Value value, boolean isFinal, Location at) {
        values.put(name, known(hold(name, value, isFinal, at)));
    }

    /** {@return what such a name stands for, without putting it in scope} */
    Value hold(String name, Value value, boolean isFinal, Location at) {
        if (source.assigns(name) && !isFinal) return emitter.variables(at, name, value);
        if (!(value instanceof Scalar scalar)) return emitter.snapshot(at, name, value);
        return new Scalar(scalar.type(), emitter.snapshot(at, name, scalar.expr()))
                .constantIf(isFinal && scalar.isConstant());
    }

    void declareVariable(String name, Value value, Location at) {
        values.put(name, known(emitter.variables(at, name, value)));
    }
}
