package dev.kernelsmith.processor.front.references;

import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Variable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The references to arrays in one translation of a kernel. */
public final class ArrayReferences {
    private final Emitter emitter;
    private final ArrayForms forms;

    /** By their placeholders. */
    private final Map<Array, ArrayReference> references = new LinkedHashMap<>();

    private final Map<Array, ArrayForm> placeholders = new HashMap<>();
    private final Map<Array, Constant> numbers = new HashMap<>();

    public ArrayReferences(Emitter emitter, ArrayForms forms) {
        this.emitter = emitter;
        this.forms = forms;
    }

    /**
     * Declares a variable.
     *
     * @param key tells it from others at the same place, in each translation alike
     */
    public ArrayVariable declare(Object key, String name, Value.@Nullable View first, Location at) {
        return new ArrayVariable(this, List.of(key, at), name, first, at);
    }

    /** {@return a reference that can hold each of the arrays, and has yet to be declared} */
    public ArrayReference among(List<Value.View> views, Location at) {
        return create(
                "choice",
                views.stream()
                        .map(view -> formOf(view, at))
                        .reduce((a, b) -> a.join(b, at))
                        .orElseThrow());
    }

    public boolean isPlaceholder(Array array) {
        return references.containsKey(array);
    }

    /** {@return the variables that an access to the array uses without naming them} */
    public List<Variable> hiddenIn(Array array) {
        ArrayReference reference = references.get(array);
        return reference == null ? List.of() : List.of(reference.selector());
    }

    /** {@return the kernel's code with real arrays in place of all placeholders} */
    public List<Stmt> resolve(List<Stmt> code, boolean cooperative) {
        if (references.isEmpty()) return code;
        Map<ArrayReference, Set<Array>> targets = new LinkedHashMap<>();
        for (ArrayReference reference : references.values()) {
            Set<Array> reached = new LinkedHashSet<>();
            follow(reference, reached);
            reached.removeAll(references.keySet());
            targets.put(reference, reached);
        }
        List<Stmt> kept = new EscapingArrays(this, targets).keepAlive(code);
        return new ArrayDispatch(this, targets, cooperative).rewrite(kept, null);
    }

    private void follow(ArrayReference reference, Set<Array> reached) {
        for (Array array : reference.assigned()) {
            if (reached.add(array) && isPlaceholder(array)) follow(of(array), reached);
        }
    }

    ArrayReference create(String name, ArrayForm form) {
        ArrayReference reference = new ArrayReference(this, form.placeholder(name));
        references.put(reference.view().array(), reference);
        placeholders.put(reference.view().array(), form);
        return reference;
    }

    ArrayReference of(Array placeholder) {
        return Objects.requireNonNull(references.get(placeholder));
    }

    ArrayForm formOf(Value.View view, Location at) {
        ArrayForm own = ArrayForm.of(view, at);
        ArrayForm whole = placeholders.get(view.array());
        return whole == null
                ? own
                : new ArrayForm(own.element(), own.lengths(), own.pad(), whole.space(), own.hasOffset());
    }

    /** {@return what a selector holds for the array, or for the one that a placeholder stands for} */
    Expr numberOf(Array array) {
        return isPlaceholder(array)
                ? of(array).selector()
                : numbers.computeIfAbsent(array, unused -> Constant.of(numbers.size() + 1));
    }

    Expr holds(ArrayReference reference, Array array) {
        return Exprs.of(Op.EQUAL, reference.selector(), numberOf(array));
    }

    Emitter emitter() {
        return emitter;
    }

    ArrayForms forms() {
        return forms;
    }
}
