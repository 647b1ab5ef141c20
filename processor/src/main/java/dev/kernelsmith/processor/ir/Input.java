package dev.kernelsmith.processor.ir;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.proof.Divisor;

/** A value that the launch or the device supplies, and that stays the same throughout an invocation. */
public sealed interface Input extends Expr {
    /** The kinds of input, for switches without a default. */
    enum Origin {
        ID,
        ARGUMENT,
        LENGTH,
        START,
        ASSERTIONS_ENABLED,
        MISROUNDS_DOUBLES,
        LIBRARY_CHOICE,
        TENSOR_CORES,
        TILE_ARRAY,
        PLACE,
        RECIPROCAL
    }

    Origin origin();

    @Override
    default Tag tag() {
        return Tag.INPUT;
    }

    @Override
    default Type type() {
        return Type.INT;
    }

    /** An id along one axis. */
    record Id(IdKind kind, Axis axis) implements Input {
        @Override
        public Origin origin() {
            return Origin.ID;
        }
    }

    /** A primitive in a scalar parameter or a static field. Its key is unique, and its name is short. */
    record Argument(String key, String name, Type declared) implements Input {
        @Override
        public Type type() {
            return declared.computational();
        }

        @Override
        public Origin origin() {
            return Origin.ARGUMENT;
        }
    }

    /** The length of a buffer in one of its dimensions. */
    record Length(Array array, int dimension) implements Input {
        @Override
        public Origin origin() {
            return Origin.LENGTH;
        }
    }

    /**
     * Where an array starts, in flat elements. Only the difference between two ranges of one buffer means
     * anything, and only the code for shifted arrays keeps it.
     */
    record Start(Array array) implements Input {
        @Override
        public Origin origin() {
            return Origin.START;
        }
    }

    /** The factor, or else the shift, that the host works out for a division by a scalar or a length. */
    record Reciprocal(Input divisor, Divisor.Kind kind, boolean isShift) implements Input {
        public Reciprocal shift() {
            return new Reciprocal(divisor, kind, true);
        }

        @Override
        public Type type() {
            return kind.isWide() && !isShift ? Type.LONG : Type.INT;
        }

        @Override
        public Origin origin() {
            return Origin.RECIPROCAL;
        }
    }

    /** Whether assertions are enabled in a top-level class. */
    record AssertionsEnabled(String owner) implements Input {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public Origin origin() {
            return Origin.ASSERTIONS_ENABLED;
        }
    }

    /** Whether the device's own quotients and roots of doubles may differ from Java's. Most devices' do not. */
    record MisroundsDoubles() implements Input {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public Origin origin() {
            return Origin.MISROUNDS_DOUBLES;
        }
    }

    /** What the library asks about a target. Linking it for one puts a constant here. */
    enum LibraryChoice implements Input {
        SPECIFIED_FLOATS,
        EMULATED_DOUBLES;

        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public Origin origin() {
            return Origin.LIBRARY_CHOICE;
        }
    }

    /** Whether the variant uses tensor cores. It is only ever the whole condition of a choice, which is made before optimising. */
    record TensorCores() implements Input {
        @Override
        public Type type() {
            return Type.BOOLEAN;
        }

        @Override
        public Origin origin() {
            return Origin.TENSOR_CORES;
        }
    }

    /** Names the shared array that tensor cores read, which must then hold its shorts packed. Its value means nothing. */
    record TileArray(Array array) implements Input {
        @Override
        public Origin origin() {
            return Origin.TILE_ARRAY;
        }
    }

    /** Where the invocation sits in its workgroup and subgroup. */
    enum Place implements Input {
        /** The local ids as one number, X fastest. */
        LOCAL_INDEX,
        SUBGROUP_SIZE,
        SUBGROUP_LANE,
        SUBGROUP_ID,
        SUBGROUP_COUNT;

        @Override
        public Origin origin() {
            return Origin.PLACE;
        }
    }
}
