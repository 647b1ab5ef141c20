package dev.kernelsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a read outside an array parameter of a kernel give a value instead of a fault, in helpers too.
 *
 * <p>Choose the value that leaves the result as it is: {@code @Pad(0)} for a sum, {@code @Pad(Float.POSITIVE_INFINITY)}
 * for a minimum. A store or an atomic operation outside the array is still a fault. With several dimensions, a row
 * outside the array is as long as the others, and holds only the value.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface Pad {
    /** {@return the value, which is converted to the element type as by a cast; for booleans, nonzero is true} */
    double value();
}
