package dev.kernelsmith.processor.ir;

/** Gives a stage the routines of the device's library. Any thread may ask. */
public interface RoutineSource {
    /** @param method the only one of its name, from the library's package on, such as {@code emulation.SoftLong.add} */
    Routine routine(String method);
}
