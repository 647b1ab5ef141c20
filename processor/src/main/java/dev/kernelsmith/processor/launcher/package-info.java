/** Writes the Java source of launchers. It uses no imports, so that none of the user's class names can get in the way. */
@NullMarked
package dev.kernelsmith.processor.launcher;

import org.jspecify.annotations.NullMarked;
