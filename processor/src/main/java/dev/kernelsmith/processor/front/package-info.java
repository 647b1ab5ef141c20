/** Java's meaning, as intermediate code: what every front end needs, whatever form of the program it reads. */
@NullMarked
package dev.kernelsmith.processor.front;

import org.jspecify.annotations.NullMarked;
