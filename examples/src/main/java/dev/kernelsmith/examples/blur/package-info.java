/** Two launches over a picture that stays on the device between them. */
@NullMarked
package dev.kernelsmith.examples.blur;

import org.jspecify.annotations.NullMarked;
