package dev.kernelsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives an array parameter of a kernel one array for each workgroup, in the GPU's fast on-chip memory.
 *
 * <p>The array starts as zeros, and the launcher has no argument for it. An invocation may read what another wrote only
 * after a {@link dev.kernelsmith.intrinsic.Workgroup#barrier() barrier}.
 *
 * <pre>
 * &#64;Shared(256) float[] sums
 * &#64;Shared({16, 17}) float[][] tile
 * </pre>
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Shared {
    /** {@return one positive length for each dimension of the array, outermost first} */
    int[] value();
}
