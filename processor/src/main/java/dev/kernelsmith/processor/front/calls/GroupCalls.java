package dev.kernelsmith.processor.front.calls;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.model.JavaMethod;
import dev.kernelsmith.processor.front.model.Scalar;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.Exprs;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.GroupOp;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.OrderKeys;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.ir.Variable;
import java.util.EnumSet;
import java.util.List;

/** The methods of {@code Workgroup} and {@code Subgroup}. */
final class GroupCalls {
    private final Emitter emitter;
    private final WorkgroupSize workgroup;
    private final Location at;
    private final String call;
    private final boolean subgroup;

    GroupCalls(Emitter emitter, WorkgroupSize workgroup, JavaMethod method, boolean subgroup, Location at) {
        this.emitter = emitter;
        this.workgroup = workgroup;
        this.subgroup = subgroup;
        this.at = at;
        call = method.shortName();
    }

    Value call(String name, Expr[] arguments) {
        if (name.equals("barrier")) {
            emitter.add(new Stmt.Barrier(at, true));
            return Value.None.VOID;
        }
        return Scalar.of(
                switch (name) {
                    case "inGrid" -> TranslatedKernel.inGrid(EnumSet.allOf(Axis.class));
                    case "size" -> Input.Place.SUBGROUP_SIZE;
                    case "lane" -> Input.Place.SUBGROUP_LANE;
                    case "min" -> extreme(GroupOp.MIN, arguments[0]);
                    case "max" -> extreme(GroupOp.MAX, arguments[0]);
                    case "broadcast" -> broadcast(arguments[0], arguments[1]);
                    case "shuffle" -> shuffle(arguments[0], arguments[1]);
                    case "shuffleXor" ->
                        shuffle(arguments[0], Exprs.of(Op.XOR, Input.Place.SUBGROUP_LANE, arguments[1]));
                    case "ballot" -> ballot(emitter.reusable(at, "vote", arguments[0]));
                    default ->
                        collective(
                                GroupOp.valueOf(DeviceInstructions.constantName(name)), arguments[0].type(), arguments);
                });
    }

    private Expr extreme(GroupOp op, Expr operand) {
        Type type = operand.type();
        if (!type.isFloating()) return collective(op, type, operand);
        Expr value = emitter.reusable(at, "value", operand);
        return OrderKeys.value(collective(op, type.bitsType(), OrderKeys.of(op, value)), type);
    }

    private Expr broadcast(Expr value, Expr from) {
        Expr source = emitter.reusable(at, "source", from);
        Expr inside = Exprs.within(source, Constant.of(workgroup.invocations()));
        if (!inside.equals(Constant.TRUE)) {
            String message = "Workgroup.broadcast from an index outside the workgroup of " + workgroup.invocations();
            emitter.add(new Stmt.Check(at, inside, new FaultSite.Other(at.file(), at.line(), message), List.of()));
        }
        return collective(GroupOp.PICK, value.type(), value, source);
    }

    private Expr shuffle(Expr value, Expr lane) {
        return collective(GroupOp.PICK, value.type(), value, Exprs.and(lane, Exprs.add(Input.Place.SUBGROUP_SIZE, -1)));
    }

    private Expr ballot(Expr vote) {
        Expr low = Exprs.convert(collective(GroupOp.BALLOT_LOW, Type.INT, vote), Type.LONG);
        Expr high = Exprs.convert(collective(GroupOp.BALLOT_HIGH, Type.INT, vote), Type.LONG);
        return Exprs.of(
                Op.OR,
                Exprs.of(Op.SHIFT_LEFT, high, Constant.of(Integer.SIZE)),
                Exprs.and(low, Constant.integer(Type.LONG, 0xFFFF_FFFFL)));
    }

    private Expr collective(GroupOp op, Type type, Expr... operands) {
        Variable result = new Variable(call.substring(call.indexOf('.') + 1), type);
        emitter.add(new Stmt.Collective(at, result, call, subgroup, op, List.of(operands)));
        return result;
    }
}
