package dev.kernelsmith.conformance.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Marks a kernel of a {@link KernelTable} that throws as plain Java, and so must fault on every device. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.METHOD)
public @interface Faults {
    /** A regular expression for a part of the message. */
    String value();
}
