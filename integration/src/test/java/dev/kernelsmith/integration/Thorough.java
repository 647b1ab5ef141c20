package dev.kernelsmith.integration;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Marks tests that take too long for every build. {@code .ci/run} runs them. */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@EnabledIfSystemProperty(
        named = "integration.skipNothing",
        matches = "true",
        disabledReason = "takes minutes, so it needs -Dintegration.skipNothing=true")
@interface Thorough {}
