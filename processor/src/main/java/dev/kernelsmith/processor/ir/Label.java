package dev.kernelsmith.processor.ir;

/** The end of a block, loop or routine, as the target of a break. */
public final class Label {
    private final String name;
    private final boolean lockstep;

    public Label(String name) {
        this(name, false);
    }

    public Label(String name, boolean lockstep) {
        this.name = name;
        this.lockstep = lockstep;
    }

    public String name() {
        return name;
    }

    /** {@return whether a barrier relies on all invocations of a workgroup making the same passes of this loop} */
    public boolean isLockstep() {
        return lockstep;
    }

    public Label copy() {
        return new Label(name, lockstep);
    }
}
