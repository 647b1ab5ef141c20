package dev.kernelsmith.conformance.harness;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Runs those kernels of a {@link KernelTable} that need a feature once more, on the {@link Device#emulating} devices. */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface AlsoEmulated {}
