package dev.kernelsmith.processor.ir;

import java.util.List;

/** Text that the host completes: a pattern for {@link String#format}, and the types of the values to put in. */
public record Template(String format, List<Type> types) {}
