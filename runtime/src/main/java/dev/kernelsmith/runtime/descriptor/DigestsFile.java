package dev.kernelsmith.runtime.descriptor;

import java.util.List;

/**
 * The record of what javac made of the source that a launcher's kernels were translated from.
 *
 * @param resource its name, relative to the launcher class
 * @param classes the binary names of the classes that it numbers. They are not in it, as a shading build would not
 *     rename them there.
 */
public record DigestsFile(String resource, List<String> classes) {}
