package dev.kernelsmith.runtime.profile;

import dev.kernelsmith.runtime.driver.Trace;
import java.util.Locale;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

@Name("dev.kernelsmith.Command")
@Label("GPU Command")
@Description("A launch or transfer, reported by the wait that finds it ended")
@Category("Kernelsmith")
@StackTrace(false)
final class CommandEvent extends Event {
    @Label("Device")
    String device = "";

    @Label("Kind")
    String kind = "";

    @Label("Name")
    String name = "";

    @Label("Calling Thread")
    String caller = "";

    @Label("Bytes")
    @DataAmount
    long bytes;

    @Label("Time in the Call")
    @Timespan
    long recordTime;

    @Label("Time in the Queue")
    @Timespan
    long queueTime;

    @Label("Execution Time")
    @Timespan
    long executeTime;

    @Label("Readback Time")
    @Timespan
    long readbackTime;

    @Label("Timed by the Device")
    boolean timedByDevice;

    static boolean isWanted() {
        return new CommandEvent().isEnabled();
    }

    static void commit(String device, Trace command) {
        CommandEvent event = new CommandEvent();
        Trace.Stage record = command.record();
        event.device = device;
        event.kind = command.kind().name().toLowerCase(Locale.ROOT);
        event.name = command.name();
        event.caller = record.thread();
        event.bytes = command.bytes();
        event.recordTime = record.nanos();
        event.queueTime = command.execute()
                .map(execute -> Math.max(0, execute.start() - record.end()))
                .orElse(0L);
        event.executeTime = command.executeNanos();
        event.readbackTime = command.readback().map(Trace.Stage::nanos).orElse(0L);
        event.timedByDevice = command.isTimedByDevice();
        event.commit();
    }
}
