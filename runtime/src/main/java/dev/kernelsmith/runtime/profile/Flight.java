package dev.kernelsmith.runtime.profile;

import dev.kernelsmith.runtime.driver.Trace;

/** Gives commands to the Flight Recorder, on a Java runtime that has one, while a recording wants them. */
public final class Flight {
    private static final boolean PRESENT =
            ModuleLayer.boot().findModule("jdk.jfr").isPresent();

    private Flight() {}

    public static boolean isRecording() {
        // Merely loading an event class would start the recorder's machinery.
        return PRESENT && jdk.jfr.FlightRecorder.isInitialized() && CommandEvent.isWanted();
    }

    public static void record(String device, Trace command) {
        CommandEvent.commit(device, command);
    }
}
