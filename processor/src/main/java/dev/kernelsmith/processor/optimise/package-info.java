/** Passes from IR to IR that change no result. Each can be switched off to find a miscompile. */
@NullMarked
package dev.kernelsmith.processor.optimise;

import org.jspecify.annotations.NullMarked;
