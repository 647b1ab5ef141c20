package dev.kernelsmith.runtime.jvm.run;

import org.jspecify.annotations.Nullable;

/** Generated for each kernel: loops that call its copy directly, so that the JIT compiler can inline it. */
public interface Entry {
    /** Runs the invocations of one row along X, whose Y and Z the invocation holds. */
    void runRow(InvocationState invocation, @Nullable Object[] arguments, int fromX, int toX);

    /** Runs each of these lanes to its next stop or its end. */
    void runLanes(InvocationState[] lanes, @Nullable Object[] arguments, int from, int to);

    /** Combines two boxed values. Only the entry of a kernel that returns a value has this. */
    default Object combine(Object first, Object second, InvocationState invocation) {
        throw new IllegalStateException("The kernel returns no value");
    }
}
