package dev.kernelsmith.runtime.descriptor;

/**
 * A device feature without which a kernel cannot run.
 *
 * @param feature {@code f64}, {@code i64} or {@code subgroups}
 * @param file the name of a source file that uses the feature
 * @param line the line of that use
 */
public record Requirement(String feature, String file, int line) {}
