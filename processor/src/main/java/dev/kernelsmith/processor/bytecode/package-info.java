/**
 * Translates compiled methods, from a jar or an earlier build, into the same IR as source.
 *
 * <p>{@code Body} prepares a method once: it cuts it into {@code Node}s in an order that keeps each loop together, and
 * finds its variables. At each call, {@code Inlining} runs the instructions on a stack of front-end values, which gives
 * each node its statements. {@code Structure} then turns the jumps between nodes back into conditions, blocks and loops,
 * and {@code Scopes} moves declarations to where all their uses see them.
 */
@NullMarked
package dev.kernelsmith.processor.bytecode;

import org.jspecify.annotations.NullMarked;
