/** A large kernel made of records, an enum and helpers, launched in short steps. */
@NullMarked
package dev.kernelsmith.examples.pathtracer;

import org.jspecify.annotations.NullMarked;
