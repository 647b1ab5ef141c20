package dev.kernelsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a {@code static} method as a kernel: code that runs once for each point of a grid.
 *
 * <p>For a class {@code Blas} with kernels, the build generates the launcher {@code BlasGpu}:
 *
 * <pre>
 * &#64;Kernel
 * static void saxpy(&#64;GlobalId int i, float a, float[] x, float[] y) {
 *     y[i] = a * x[i] + y[i];
 * }
 *
 * new BlasGpu(gpu).saxpy(Grid.of(n), 2f, x, y);
 * </pre>
 *
 * <p>A kernel is {@code void}, unless {@link #reduce} or {@link #reduceBy} says how to combine what its invocations return.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Kernel {
    /**
     * The invocations in a workgroup along X, Y and Z; an axis left out has 1.
     *
     * <p>Without a size, a kernel that sees its workgroup gets 256, 16x16 or 8x8x4, by its highest axis. For any other
     * kernel Kernelsmith chooses.
     *
     * @return up to three positive sizes
     */
    int[] workgroupSize() default {};

    /**
     * Whether an index outside an array, or an integer division by zero, becomes an exception. Without the checks such
     * a kernel leaves unspecified values in the arrays that it writes.
     *
     * @return false to leave the checks out
     */
    boolean boundsChecks() default true;

    /**
     * Whether {@code + - * /} and {@code sqrt} must give the JVM's bits wherever no subnormal is involved. By default
     * a GPU may fuse a multiplication into an addition, and be a few ULP off in the quotient and root of floats, which is faster.
     *
     * @return true for the JVM's bits
     */
    boolean exactFloats() default false;

    /**
     * How deeply a helper may be nested in itself. With 1 it may call itself, but the inner call may not do so again. A
     * deeper call is a fault. Each level is inlined, so this suits a method that only turns its argument around.
     *
     * @return 0 to refuse recursion at build time
     */
    int recursionDepth() default 0;

    /**
     * How to combine the {@code int}, {@code long}, {@code float} or {@code double} that each invocation inside the grid
     * returns. The launcher returns the result, or queues it into a buffer of one element. One device gives the same bits on
     * every run. Such a kernel may store, but may not see its workgroup.
     *
     * <pre>
     * &#64;Kernel(reduce = Reduce.SUM)
     * static double dot(&#64;GlobalId int i, double[] x, double[] y) {
     *     return x[i] * y[i];
     * }
     *
     * double d = new BlasGpu(gpu).dot(Grid.of(n), x, y);
     * </pre>
     *
     * @return the operation
     */
    Reduce reduce() default Reduce.NONE;

    /**
     * As {@link #reduce}, with a method of the kernel's class in place of a fixed operation. For a kernel that returns a
     * primitive, an enum or a record of these as {@code T}, it is a {@code static T name(T a, T b)}. It must be associative and
     * commutative, since the device chooses the order. An empty grid is an error.
     *
     * @return the method's name
     */
    String reduceBy() default "";
}
