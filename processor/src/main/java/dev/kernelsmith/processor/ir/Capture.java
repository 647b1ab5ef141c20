package dev.kernelsmith.processor.ir;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field whose value the runtime copies at the kernel's first launch.
 *
 * @param owner the binary name of the declaring class
 * @param type the field's type, as in source
 * @param words the launch words that hold its value, or a table's lengths
 */
public record Capture(
        Kind kind,
        String owner,
        String name,
        String type,
        List<? extends Input> words,
        @Nullable Array table) {
    public String qualifiedName() {
        return owner + "." + name + (kind == Kind.JOINED_ROWS ? "[joined]" : kind == Kind.ROW_STARTS ? "[starts]" : "");
    }

    public boolean isRagged() {
        return kind == Kind.JOINED_ROWS || kind == Kind.ROW_STARTS;
    }

    /** {@return the type of what the device holds} */
    public String heldType() {
        return kind == Kind.ROW_STARTS ? "int[]" : kind == Kind.JOINED_ROWS ? type.replace("[][]", "[]") : type;
    }

    /** What the field holds. */
    public enum Kind {
        PRIMITIVE,
        /** A record or enum. */
        OBJECT,
        TABLE,
        /** The rows of a ragged table, one after another. */
        JOINED_ROWS,
        /** Where each of those starts, and where the last ends. */
        ROW_STARTS,
        /** An instance field of an enum, as a table over its constants. */
        ENUM_TABLE
    }
}
