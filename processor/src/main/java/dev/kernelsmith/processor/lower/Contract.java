package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Template;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * What all variants of a kernel share with the runtime. {@code docs/kernel-format.md} gives the order of things.
 *
 * @param accesses the array parameters, in order
 */
public record Contract(
        Signature signature,
        Map<Array, Access> accesses,
        List<Input.StaticField> staticFields,
        List<Input.AssertionsEnabled> assertionStatuses,
        List<FaultSite> faultSites,
        List<Template> printSites) {

    static Contract of(Signature signature, Map<Array, Access> accesses, List<Stmt> written, List<Stmt> optimised) {
        return new Contract(
                signature,
                accesses,
                inputs(written, Input.StaticField.class),
                inputs(optimised, Input.AssertionsEnabled.class),
                Code.all(optimised, Stmt.Check.class).stream()
                        .map(Stmt.Check::site)
                        .distinct()
                        .toList(),
                Code.all(optimised, Stmt.Print.class).stream()
                        .map(Stmt.Print::text)
                        .distinct()
                        .toList());
    }

    private static <T extends Input> List<T> inputs(List<Stmt> code, Class<T> kind) {
        Set<T> found = new LinkedHashSet<>();
        Code.forEachExpr(code, expr -> {
            if (kind.isInstance(expr)) found.add(kind.cast(expr));
        });
        return List.copyOf(found);
    }

    public Access access(Array array) {
        return Objects.requireNonNull(accesses.get(array));
    }

    /** {@return the arrays that have a binding, in order} */
    public List<Array> bound() {
        return accesses.keySet().stream()
                .filter(array -> access(array) != Access.NONE)
                .toList();
    }

    /** {@return the bound arrays that a launch could give the same Java array as this one, itself included} */
    public List<Array> peers(Array array) {
        return bound().stream()
                .filter(other -> other.element() == array.element())
                .toList();
    }

    boolean mayAlias() {
        return bound().stream()
                .anyMatch(array -> access(array).writes() && peers(array).size() > 1);
    }
}
