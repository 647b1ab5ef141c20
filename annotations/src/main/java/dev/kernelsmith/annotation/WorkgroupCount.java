package dev.kernelsmith.annotation;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Gives an {@code int} parameter of a kernel the number of workgroups that cover the grid. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.PARAMETER)
public @interface WorkgroupCount {
    /** {@return the axis to measure along} */
    Axis value() default Axis.X;
}
