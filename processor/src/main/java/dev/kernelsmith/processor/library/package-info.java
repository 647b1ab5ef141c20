/**
 * The math library of the device: Java source that the processor compiles into the kernels that call it.
 *
 * <p>The public methods of {@code FloatMath}, {@code DoubleMath}, {@code IntMath} and {@code LongMath} stand in for their
 * namesakes in {@code Math} and the box classes, as do those of {@code NarrowTypes}, {@code Characters} and {@code
 * IndexChecks}. {@code Halves} and {@code BFloats} stand in for {@code Half} and {@code BFloat16}. The code keeps to a subset:
 *
 * <ul>
 *   <li>Final classes that import only each other, holding static methods on primitives and compile-time constants.
 *   <li>From the JDK only constants, raw bit casts, the int bit counts, and integer {@code min}, {@code max} and
 *       {@code abs}. Other instructions come from {@code Hardware}.
 *   <li>Nothing checks an index or a divisor. Code for ints and floats uses no 64-bit type, as many devices lack them.
 * </ul>
 *
 * <p>It must be right on a device that fuses or does not, reorders sums, flushes subnormals, divides 2.5 ULP off and
 * assumes that there is no NaN. So special values are told by their bits, products that must be exact are of numbers cut
 * to half their length, and {@code Hardware.opaque} pins each rounding that an algorithm relies on. Only {@code
 * SpecifiedFloats} assumes more, and it runs only where {@code Hardware.hasSpecifiedFloats} says so.
 *
 * <p>A method whose name ends in {@code Large} or {@code Rare} is for rare arguments. A target that has real calls keeps it
 * out of line. The usual result is computed first, with no branch before it, and one test then replaces it. So what two
 * calls have in common is computed once. Where {@code Hardware.emulatesDoubles}, both kinds of argument share one way instead.
 *
 * <p>The polynomials are minimax fits of the function's relative error, by the Remez exchange.
 */
@NullMarked
package dev.kernelsmith.processor.library;

import org.jspecify.annotations.NullMarked;
