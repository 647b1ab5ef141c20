package dev.kernelsmith.processor.ir;

/** The end of a block, loop or routine, as the target of a break. */
public final class Label {
    /** What later passes must know of a loop. */
    public enum Kind {
        PLAIN,
        /** A barrier relies on all invocations of a workgroup making the same passes. */
        LOCKSTEP,
        /** It seldom runs, so neither it nor a loop in it is worth unrolling. */
        RARE,
        /** Its body is long enough already, so unrolling it would only add code. */
        ROLLED;

        public boolean gainsFromUnrolling() {
            return this != RARE && this != ROLLED;
        }
    }

    private final String name;
    private final Kind kind;

    public Label(String name) {
        this(name, Kind.PLAIN);
    }

    public Label(String name, Kind kind) {
        this.name = name;
        this.kind = kind;
    }

    public String name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    public Label copy() {
        return new Label(name, kind);
    }

    @Override
    public String toString() {
        return name;
    }
}
