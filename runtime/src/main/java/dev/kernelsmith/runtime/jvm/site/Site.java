package dev.kernelsmith.runtime.jvm.site;

import java.util.List;

/** A place in the rewritten code, which knows it by its number. */
public sealed interface Site {
    int number();

    String file();

    int line();

    /** How an element is touched. */
    enum Use {
        READ,
        WRITE,
        ATOMIC,
        ATOMIC_READ;

        public boolean isAtomic() {
            return this == ATOMIC || this == ATOMIC_READ;
        }

        public boolean onlyReads() {
            return this == READ || this == ATOMIC_READ;
        }
    }

    /**
     * An access to an element of one of {@code arrays}. Mostly there is just one.
     *
     * @param inVector whether it is one of the four that a vector's load or store makes at once
     */
    record Element(int number, String file, int line, Use use, List<ArrayOrigin> arrays, boolean inVector)
            implements Site {}

    /** A barrier or collective. */
    record Stop(int number, String file, int line, Collective collective) implements Site {}

    /**
     * Instructions of one line that run without a branch.
     *
     * @param loopDepth the loops of its method that it is in
     * @param loopHead whether each pass of the innermost of them starts here
     */
    record Block(int number, String file, int line, int loopDepth, boolean loopHead) implements Site {}

    /** A call of a method of the JDK. */
    record Call(int number, String file, int line, String method) implements Site {}

    /** A division, or a call of a helper. */
    record Other(int number, String file, int line) implements Site {}
}
