package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.emit.ValueKinds;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.front.operators.ArrayAccess;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.AtomicOp;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods that the compiler knows by name, instead of translating their bodies. */
public final class Intrinsics {
    private static final String PACKAGE = "dev.kernelsmith.intrinsic.";

    private final Emitter emitter;
    private final ArrayAccess arrays;
    private final MathCalls math;
    private final TileCalls tiles;
    private final WorkgroupSize workgroup;
    private boolean calledWorkgroup;
    private boolean calledSubgroup;

    public Intrinsics(Emitter emitter, MathCalls math, TileCalls tiles, ArrayAccess arrays, WorkgroupSize workgroup) {
        this.emitter = emitter;
        this.arrays = arrays;
        this.workgroup = workgroup;
        this.math = math;
        this.tiles = tiles;
    }

    public boolean calledWorkgroup() {
        return calledWorkgroup;
    }

    public boolean calledSubgroup() {
        return calledSubgroup;
    }

    /** {@return whether a call of the method, as a statement, is guarded like a store} */
    public static boolean isWrite(JavaMethod method) {
        return isAtomic(method)
                || (method.owner().startsWith(PACKAGE) && method.name().equals("store"));
    }

    /** {@return whether the class is one of the language's own} */
    public static boolean declares(String className) {
        return className.startsWith(PACKAGE);
    }

    /** {@return whether the class is {@code Float4} or the like, whose methods are translated as they are written} */
    public static boolean isVector(String className) {
        return className.startsWith(PACKAGE + "Float") || className.startsWith(PACKAGE + "Int");
    }

    private static boolean isAtomic(JavaMethod method) {
        return method.owner().equals(PACKAGE + "Atomics");
    }

    /**
     * @param arguments already of the parameters' types
     * @return the result, or null if the method is no intrinsic
     */
    public @Nullable Value call(JavaMethod method, List<Value> arguments, Location at) {
        if (isAtomic(method)) return atomic(method, arguments, at);
        if (method.owner().equals(PACKAGE + "MatrixTile")) {
            calledWorkgroup = true;
            return tiles.call(method, arguments, at);
        }
        if (method.shortName().equals("Hardware.fault") && arguments.get(0) instanceof Value.Text text) {
            FaultSite site =
                    new FaultSite.Other(at.file(), at.line(), text.pieces().get(0));
            emitter.add(new Stmt.Check(at, Constant.FALSE, site, List.of()));
            return Value.None.VOID;
        }
        if (!arguments.stream().allMatch(Scalar.class::isInstance)) return null;
        List<Scalar> scalars = arguments.stream().map(Scalar.class::cast).toList();
        Expr[] operands = scalars.stream().map(Scalar::expr).toArray(Expr[]::new);
        boolean subgroup = method.owner().equals(PACKAGE + "Subgroup");
        if (subgroup || method.owner().equals(PACKAGE + "Workgroup")) {
            calledSubgroup |= subgroup;
            calledWorkgroup |= !subgroup;
            return new GroupCalls(emitter, workgroup, method, subgroup, at).call(method.name(), operands);
        }
        Expr instruction = DeviceInstructions.call(method, operands);
        return instruction != null ? Scalar.of(instruction) : math.call(method, scalars, at);
    }

    private Value atomic(JavaMethod method, List<Value> arguments, Location at) {
        Value.View view = ValueKinds.array(arguments.get(0), at);
        if (view.array().space() == Array.Space.LOCAL) throw ValueKinds.localAtomic(at);
        AtomicOp op = AtomicOp.valueOf(DeviceInstructions.constantName(method.name()));
        if (op == AtomicOp.GET && view.array().isTable())
            throw Problem.STATIC_STATE.at(
                    at, view.array().name(), "No kernel can change it, so read it without Atomics");
        List<Expr> operands =
                new ArrayList<>(List.of(arrays.position(view, ValueKinds.index(arguments.get(1), at), at)));
        for (Value value : arguments.subList(2, arguments.size())) operands.addAll(value.parts());
        Variable result = op == AtomicOp.COMPARE_AND_SET
                ? new Variable("stored", Type.BOOLEAN)
                : new Variable("old", view.array().element());
        emitter.add(new Stmt.Atomic(at, result, op, view.array(), operands, arrays.proves()));
        return Scalar.of(result);
    }
}
