/** Several kernels and library calls over a picture that stays on the device between them. */
@NullMarked
package dev.kernelsmith.examples.pipeline;

import org.jspecify.annotations.NullMarked;
