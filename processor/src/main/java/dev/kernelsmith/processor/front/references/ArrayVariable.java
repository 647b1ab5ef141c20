package dev.kernelsmith.processor.front.references;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.model.Value;
import org.jspecify.annotations.Nullable;

/** A variable or result of an array type. As long as it has held just one array, it costs nothing. */
public final class ArrayVariable {
    private final ArrayReferences all;
    private final Object key;
    private final String name;
    private final @Nullable ArrayForm form;
    private final @Nullable ArrayReference reference;
    private Value.@Nullable View latest;

    ArrayVariable(ArrayReferences all, Object key, String name, Value.@Nullable View first, Location at) {
        this.all = all;
        this.key = key;
        this.name = name;
        latest = first;
        form = all.forms().of(key);
        reference = form == null ? null : all.create(name, form);
        if (reference != null) all.emitter().addAll(reference.declare(at));
        if (reference != null && first != null) assign(first, at);
    }

    public void assign(Value.View value, Location at) {
        if (reference == null && value.equals(latest)) return;
        if (reference == null && latest != null) all.forms().widen(key, all.formOf(latest, at), at);
        all.forms().widen(key, all.formOf(value, at), at);
        if (reference != null) all.emitter().addAll(reference.assign(value, at));
        latest = value;
    }

    /** {@return the array that it holds now, whatever is assigned later} */
    public Value.View read(Location at) {
        if (form == null) return last(at);
        ArrayReference copy = all.create(name, form);
        all.emitter().addAll(copy.initialise(last(at), at));
        return copy.view();
    }

    /** {@return the same without a copy, once nothing more is assigned} */
    public Value.View last(Location at) {
        if (reference != null) return reference.view();
        if (latest == null)
            throw Problem.ARRAY_REFERENCE.at(at, "use `" + name + "`, which never gets an array", "Give it one");
        return latest;
    }
}
