package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.format.Feature;
import dev.kernelsmith.format.ShiftedLines;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.AtomicOp;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.VariantCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** A shader's buffers and shared arrays. In an aliased variant, an access first finds the binding that holds the array. */
final class Memory {
    private final Contract contract;
    private final VariantCode variant;
    private final LaunchStruct launch;
    private final Helpers helpers;
    private final Map<Array, WgslArray> storages = new HashMap<>();
    private final Set<Array> unseenSums;

    Memory(
            Contract contract,
            VariantCode variant,
            LaunchStruct launch,
            Identifiers names,
            Helpers helpers,
            WordPairs pairs) {
        this.contract = contract;
        this.variant = variant;
        this.launch = launch;
        this.helpers = helpers;
        unseenSums = variant.aliased()
                ? Set.of()
                : FloatAtomics.unseenSums(variant.main().body());
        Set<Array> atomic = new HashSet<>();
        for (Stmt.Write write : Code.all(variant.main().body(), Stmt.Write.class)) {
            Array array = write.array();
            if (!(write instanceof Stmt.Atomic) && !array.isPacked()) continue;
            // A binding that is only read cannot be atomic, and need not be.
            if (array.isBuffer() && !isWritable(array)) continue;
            atomic.addAll(variant.aliased() && array.isBuffer() ? contract.peers(array) : List.of(array));
        }
        Set<Array> vectors = new HashSet<>();
        for (Stmt.Store store : Code.all(variant.main().body(), Stmt.Store.class)) {
            if (store.index().is(Op.LANE)) vectors.add(store.array());
        }
        Code.forEachExpr(variant.main().body(), part -> {
            if (part instanceof Expr.Load load && load.index().is(Op.LANE)) vectors.add(load.array());
        });
        for (Array array : Stream.concat(contract.buffers().stream(), variant.shared().stream())
                .toList()) {
            WgslArray.Form form = vectors.contains(array) && !array.isPacked()
                    ? WgslArray.Form.VECTORS
                    : atomic.contains(array) ? atomicForm(array) : WgslArray.Form.PLAIN;
            storages.put(array, new WgslArray(array, names.of(array, array.name()), form, helpers, pairs));
        }
    }

    private WgslArray.Form atomicForm(Array array) {
        return array.element() == Type.LONG && !contract.requirements().containsKey(Feature.ATOMICS64)
                ? WgslArray.Form.SPLIT_LONGS
                : WgslArray.Form.ATOMIC;
    }

    private boolean isWritable(Array buffer) {
        return buffer.isArgument()
                ? variant.aliased() || contract.access(buffer).writes()
                : buffer.isScratch();
    }

    void declare(Lines out) {
        for (Array array : contract.buffers()) {
            String access = isWritable(array) ? "read_write" : "read";
            out.add("@group(0) @binding(" + contract.binding(array) + ") var<storage, " + access + "> "
                    + declaration(array));
        }
        for (Array array : variant.shared()) out.add("var<workgroup> " + declaration(array));
    }

    private String declaration(Array array) {
        return storage(array).name() + ": " + storage(array).type() + ";";
    }

    /** {@return the index into the array's binding} */
    String windowed(Array array, String index) {
        boolean isPart = variant.windowed() && contract.ownIndexed().contains(array);
        return isPart ? index + " - launch.window" : index;
    }

    /**
     * {@return the index into the binding of an array that may be shifted} WebGPU confines a stray access only to the
     * binding, which has the neighbours too.
     */
    private String shifted(Array array, String index) {
        if (!variant.aliased() || !array.isArgument()) return index;
        String function = helpers.need(storage(array).name() + "place", () ->
                """
                fn $name(index: i32) -> i32 {
                    var place = index;
                    %splace = %s + i32(min(u32(index), %s));
                    return place;
                }""".formatted(ShiftedLines.ONLY, launch.value(new Input.Start(array)), launch.lastIndex(array)));
        return function + "(" + index + ")";
    }

    String load(Array array, String element) {
        String index = shifted(array, element);
        if (candidates(array).isEmpty()) return storage(array).load(index);
        return router(array, "load", "", storage(array).valueType(), holder -> holder.load("index")) + "(" + index
                + ")";
    }

    String store(Array array, String element, String value) {
        String index = shifted(array, element);
        if (candidates(array).isEmpty()) return storage(array).store(index, value);
        String parameter = ", value: " + storage(array).valueType();
        return router(array, "store", parameter, "", holder -> holder.store("index", "value")) + "(" + index + ", "
                + value + ")";
    }

    /** {@return whether an {@link #update} of the array gives a value, and is not just a statement} */
    boolean givesOldValue(Array array) {
        return !unseenSums.contains(array) && storage(array).form() != WgslArray.Form.SPLIT_LONGS;
    }

    String update(Array array, AtomicOp op, List<String> elementAndValues) {
        if (op == AtomicOp.GET) return load(array, elementAndValues.get(0));
        List<String> operands = new ArrayList<>(elementAndValues);
        operands.set(0, shifted(array, operands.get(0)));
        boolean gives = givesOldValue(array);
        BiFunction<WgslArray, List<String>, String> access =
                (holder, given) -> gives ? holder.update(op, given) : holder.addUnseen(given);
        if (candidates(array).isEmpty()) return access.apply(storage(array), operands);
        String type = storage(array).valueType();
        boolean compares = op == AtomicOp.COMPARE_AND_SET;
        List<String> inner = compares ? List.of("index", "expected", "value") : List.of("index", "value");
        String parameters = (compares ? ", expected: " + type : "") + ", value: " + type;
        String name = router(
                array,
                op.name().toLowerCase(Locale.ROOT),
                parameters,
                compares ? "bool" : gives ? type : "",
                holder -> access.apply(holder, inner));
        return name + "(" + String.join(", ", operands) + ")";
    }

    /** {@return the earlier parameters that may have been given the same array} */
    private List<Array> candidates(Array array) {
        if (!variant.aliased() || !array.isArgument()) return List.of();
        List<Array> peers = contract.peers(array);
        return peers.subList(0, peers.indexOf(array));
    }

    private String router(
            Array array, String verb, String parameters, String result, Function<WgslArray, String> access) {
        Function<Array, String> finish = holder -> result.isEmpty()
                ? access.apply(storage(holder)) + "; return;"
                : "return " + access.apply(storage(holder)) + ";";
        return helpers.need(storage(array).name() + verb, () -> {
            Lines out = new Lines();
            out.braced("fn $name(index: i32" + parameters + ")" + (result.isEmpty() ? "" : " -> " + result), () -> {
                for (Array other : candidates(array)) {
                    int binding = contract.binding(other);
                    out.add("if (" + launch.binding(array) + " == " + binding + "u) { " + finish.apply(other) + " }");
                }
                out.add(finish.apply(array));
            });
            return out.toString().stripTrailing();
        });
    }

    WgslArray storage(Array array) {
        return Objects.requireNonNull(storages.get(array));
    }
}
