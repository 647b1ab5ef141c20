package dev.kernelsmith.runtime.jvm;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a test with the JVM device and with the checked device, where it also shows that there is no false race. */
@Retention(RetentionPolicy.RUNTIME)
@ParameterizedTest
@EnumSource(names = {"JVM", "CHECKED"})
public @interface OnBothDevices {}
