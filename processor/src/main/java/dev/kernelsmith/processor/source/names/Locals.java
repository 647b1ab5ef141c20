package dev.kernelsmith.processor.source.names;

import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.references.ArrayVariable;
import dev.kernelsmith.processor.source.parse.MethodSource;
import dev.kernelsmith.processor.source.parse.Scope;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The parameters and local variables that are in scope. */
public final class Locals {
    private final Operations operations;
    private final Emitter emitter;
    private final MethodSource source;
    private final Map<String, Supplier<Value>> values = new HashMap<>();
    private Scope scope;

    private record Changing(ArrayVariable variable, Location at) implements Supplier<Value> {
        @Override
        public Value get() {
            return variable.read(at);
        }
    }

    public Locals(Operations operations, MethodSource source) {
        this.operations = operations;
        emitter = operations.emitter();
        this.source = source;
        scope = source.setting().scope();
    }

    /** {@return what all other names mean here} */
    public Scope scope() {
        return scope;
    }

    public void declare(ParsedClass record) {
        scope = new ParsedScope(scope, record, false);
    }

    /** {@return the same variables, for a lambda, which can use only those that no longer change} */
    public Locals copyFor(MethodSource lambda) {
        Locals copy = new Locals(operations, lambda);
        copy.values.putAll(values);
        return copy;
    }

    public void inScope(Runnable translation) {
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
    public <T> T with(Map<String, Supplier<Value>> bindings, Supplier<T> translation) {
        add(bindings);
        try {
            return translation.get();
        } finally {
            values.keySet().removeAll(bindings.keySet());
        }
    }

    public void add(Map<String, Supplier<Value>> bindings) {
        values.putAll(bindings);
    }

    public static Supplier<Value> known(Value value) {
        return () -> value;
    }

    /** {@return what stands for a variable that cannot be used} */
    public static Supplier<Value> failing(CompileError error) {
        return () -> {
            throw error;
        };
    }

    boolean isNull(String name) {
        return array(name) == null && get(name) instanceof Value.Null;
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    @Nullable
    public Value get(String name) {
        Supplier<Value> value = values.get(name);
        return value == null ? null : value.get();
    }

    /** Makes a name known before its declaration is translated, so that its uses stay quiet if that fails. */
    public void reserve(String name) {
        values.put(name, failing(new CompileError(List.of())));
    }

    /** Gives a name its first value. One that is known and never changes needs no variable, and can size an array. */
    public void declare(String name, Value value, boolean isFinal, Location at) {
        if (value instanceof Value.View array && source.assigns(name) && !isFinal) declareArray(name, array, at);
        else values.put(name, known(hold(name, value, isFinal, at)));
    }

    public void declareArray(String name, Value.@Nullable View first, Location at) {
        values.put(name, new Changing(operations.references().declare(name, name, first, at), at));
    }

    /** {@return the variable, if it is of an array type and may be assigned} */
    public @Nullable ArrayVariable array(String name) {
        return values.get(name) instanceof Changing changing ? changing.variable() : null;
    }

    /** {@return what such a name stands for, without putting it in scope} */
    public Value hold(String name, Value value, boolean isFinal, Location at) {
        if (value instanceof Value.Null) return value;
        if (source.assigns(name) && !isFinal) return emitter.variables(at, name, value);
        if (!(value instanceof Scalar scalar)) return emitter.snapshot(at, name, value);
        return new Scalar(scalar.type(), emitter.snapshot(at, name, scalar.expr()))
                .constantIf(isFinal && scalar.isConstant());
    }

    public void declareVariable(String name, Value value, Location at) {
        values.put(name, known(emitter.variables(at, name, value)));
    }
}
