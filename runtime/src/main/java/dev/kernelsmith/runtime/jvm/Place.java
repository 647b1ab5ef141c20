package dev.kernelsmith.runtime.jvm;

/** A line of the source. */
record Place(String file, int line) {}
