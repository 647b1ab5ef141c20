package dev.kernelsmith.processor.ir;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.diagnostic.Location;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A kernel with its code.
 *
 * @param combiner the method of {@code reduceBy}, which takes the primitives of two values and {@linkplain Reduction#give gives} one
 * @param callsGroup whether the Java calls {@code Workgroup} or {@code Subgroup} at all
 * @param cooperative whether it has shared memory, a barrier, a collective or a subgroup operation
 * @param unintendedDoubles the constants and calls that give doubles, in a kernel that declares none
 */
public record TranslatedKernel(
        Signature signature,
        Routine main,
        @Nullable Routine combiner,
        boolean callsGroup,
        boolean cooperative,
        List<Capture> captures,
        List<Location> unintendedDoubles,
        List<Assumption> assumptions) {
    /** A row of 32 lets each warp read neighbouring elements. */
    private static final WorkgroupSize CHOSEN_2D = new WorkgroupSize(32, 8, 1);

    private static final WorkgroupSize CHOSEN_3D = new WorkgroupSize(32, 4, 2);

    /** {@return the workgroup that the kernel fixes, or else the one that suits most grids} */
    public WorkgroupSize workgroup() {
        Set<Axis> axes = signature.axes();
        if (fixesWorkgroupSize() || !axes.containsAll(EnumSet.of(Axis.X, Axis.Y))) return signature.workgroupSize();
        return axes.contains(Axis.Z) ? CHOSEN_3D : CHOSEN_2D;
    }

    public List<Stmt> body() {
        return main.body();
    }

    public boolean returnsValue() {
        return signature.reduction() != null;
    }

    /** {@return whether the invocations of a workgroup wait for each other}, if only to combine what they return */
    public boolean hasBarriers() {
        return cooperative || returnsValue();
    }

    /** {@return whether the user can tell the workgroup size, or named it} */
    public boolean fixesWorkgroupSize() {
        return signature.namedSize() != null || seesWorkgroup();
    }

    public boolean seesWorkgroup() {
        return callsGroup
                || cooperative
                || signature.parameters(Signature.IdParameter.class).stream()
                        .map(parameter -> parameter.id().kind())
                        .anyMatch(kind -> kind != IdKind.GLOBAL_ID && kind != IdKind.GRID_SIZE);
    }

    /** {@return whether the invocation's global id is inside the grid along each of the axes} */
    public static Expr inGrid(Set<Axis> axes) {
        Expr inside = Constant.TRUE;
        for (Axis axis : axes) {
            Expr id = new Input.Id(IdKind.GLOBAL_ID, axis);
            inside = Exprs.and(inside, Exprs.within(id, new Input.Id(IdKind.GRID_SIZE, axis)));
        }
        return inside;
    }
}
