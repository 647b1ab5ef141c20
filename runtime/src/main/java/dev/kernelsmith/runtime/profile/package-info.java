/** Turns the traces of commands into a summary, a trace file and Flight Recorder events. Not exported. */
@NullMarked
package dev.kernelsmith.runtime.profile;

import org.jspecify.annotations.NullMarked;
