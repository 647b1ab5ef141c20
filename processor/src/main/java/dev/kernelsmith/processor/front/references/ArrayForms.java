package dev.kernelsmith.processor.front.references;

import dev.kernelsmith.processor.diagnostic.Location;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the translations of one kernel have learnt about its array variables. A use may come before the assignment that
 * matters to it, so a translation that learns something is repeated.
 */
public final class ArrayForms {
    private final Map<Object, ArrayForm> forms;
    private int changes;

    public ArrayForms() {
        this(new HashMap<>());
    }

    private ArrayForms(Map<Object, ArrayForm> forms) {
        this.forms = forms;
    }

    /** {@return those of code that is translated only once, and so must have no array variable} */
    public static ArrayForms none() {
        return new ArrayForms(Map.of());
    }

    /** {@return a number that grows with all that is learnt} */
    public int changes() {
        return changes;
    }

    @Nullable
    ArrayForm of(Object variable) {
        return forms.get(variable);
    }

    void widen(Object variable, ArrayForm form, Location at) {
        ArrayForm known = forms.get(variable);
        ArrayForm wider = known == null ? form : known.join(form, at);
        if (!wider.equals(forms.put(variable, wider))) changes++;
    }
}
