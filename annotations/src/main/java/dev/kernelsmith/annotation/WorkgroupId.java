package dev.kernelsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives an {@code int} parameter of a kernel the position of the invocation's workgroup in the grid, from 0. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface WorkgroupId {
    /** {@return the axis to count along} */
    Axis value() default Axis.X;
}
