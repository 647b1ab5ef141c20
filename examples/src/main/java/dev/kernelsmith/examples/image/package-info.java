/** Reading and writing the PNG and JPEG files that people have. */
@NullMarked
package dev.kernelsmith.examples.image;

import org.jspecify.annotations.NullMarked;
