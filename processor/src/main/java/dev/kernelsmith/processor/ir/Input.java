package dev.kernelsmith.processor.ir;

import dev.kernelsmith.annotation.Axis;

/** A value that the launch or the device supplies, and that stays the same throughout an invocation. */
public sealed interface Input extends Expr {
    @Override
    default Type type() {
        return Type.INT;
    }

    /** The kinds of id, named as in the kernel descriptor. */
    enum IdKind {
        GLOBAL_ID,
        LOCAL_ID,
        WORKGROUP_ID,
        GRID_SIZE,
        WORKGROUP_COUNT
    }

    /** An id along one axis. */
    record Id(IdKind kind, Axis axis) implements Input {}

    /** A scalar parameter of the kernel. */
    record Argument(String name, Type declared) implements Input {
        @Override
        public Type type() {
            return declared.computational();
        }
    }

    /** The length of an array parameter. */
    record Length(Array array) implements Input {}

    /** A {@code static final} field that is no compile-time constant. The owner is a binary name. */
    record StaticField(String owner, String name, Type declared) implements Input {
        @Override
        public Type type() {
            return declared.computational();
        }
    }

    /** Whether assertions are enabled in a top-level class. */
    record AssertionsEnabled(String owner) implements Input {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }
    }

    /** Where the invocation sits in its workgroup and subgroup. */
    enum Place implements Input {
        /** The local ids as one number, X fastest. */
        LOCAL_INDEX,
        SUBGROUP_SIZE,
        SUBGROUP_LANE,
        SUBGROUP_ID,
        SUBGROUP_COUNT
    }
}
