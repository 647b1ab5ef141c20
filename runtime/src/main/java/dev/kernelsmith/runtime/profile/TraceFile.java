package dev.kernelsmith.runtime.profile;

import dev.kernelsmith.runtime.driver.Trace;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Writes commands in the Trace Event Format of Chrome and Perfetto. Each stage is a slice on the track of its thread or
 * of the device, and a flow joins the slices of one command.
 */
public final class TraceFile {
    private static final int FORMAT = 1;
    private static final String KERNEL_TRACK = "Device: kernels";
    private static final String TRANSFER_TRACK = "Device: transfers";

    private final Writer out;
    private final long origin;
    private final Map<String, Integer> tracks = new LinkedHashMap<>();

    private record Slice(String stage, String track, Trace.Stage time) {}

    private TraceFile(Writer out, long origin) {
        this.out = out;
        this.origin = origin;
    }

    /** Writes times from {@code origin} on, and says how many further commands were {@code dropped}. */
    public static void write(Writer out, String device, long origin, List<Trace> commands, long dropped)
            throws IOException {
        TraceFile file = new TraceFile(out, origin);
        out.write("{\"otherData\":{\"format\":" + FORMAT + ",\"droppedCommands\":" + dropped + "},\"traceEvents\":[\n");
        out.write("{\"ph\":\"M\",\"pid\":1,\"name\":\"process_name\",\"args\":{\"name\":" + quote(device) + "}}");
        for (int id = 0; id < commands.size(); id++) {
            file.command(id, commands.get(id));
        }
        for (Map.Entry<String, Integer> track : file.tracks.entrySet()) {
            file.event("M", "thread_name", track.getValue(), "\"args\":{\"name\":" + quote(track.getKey()) + "}");
        }
        out.write("\n]}\n");
    }

    private void command(int id, Trace command) throws IOException {
        List<Slice> slices = new ArrayList<>();
        slices.add(new Slice("record", command.record().thread(), command.record()));
        // A thread may submit in the middle of recording, and the slices of one track must nest.
        command.submit().ifPresent(time -> slices.add(new Slice("submit", "Submits", time)));
        String deviceTrack = command.kind() == Trace.Kind.LAUNCH ? KERNEL_TRACK : TRANSFER_TRACK;
        command.execute().ifPresent(time -> slices.add(new Slice("execute", deviceTrack, time)));
        command.readback().ifPresent(time -> slices.add(new Slice("readback", time.thread(), time)));
        for (int i = 0; i < slices.size(); i++) {
            Slice slice = slices.get(i);
            int track = tracks.computeIfAbsent(slice.track(), name -> tracks.size() + 1);
            String at = "\"ts\":" + micros(slice.time().start() - origin);
            boolean byDevice = slice.stage().equals("execute") && command.isTimedByDevice();
            event(
                    "X",
                    slice.stage() + " " + command.name(),
                    track,
                    at + ",\"dur\":" + micros(slice.time().nanos())
                            + ",\"cat\":" + quote(slice.stage()) + ",\"args\":{\"command\":" + id + ",\"bytes\":"
                            + command.bytes()
                            + ",\"clock\":" + quote(byDevice ? "device" : "host") + "}");
            String phase = i == 0 ? "s" : i == slices.size() - 1 ? "f" : "t";
            event(phase, "command", track, at + ",\"cat\":\"flow\",\"bp\":\"e\",\"id\":" + id);
        }
    }

    private void event(String phase, String name, int track, String rest) throws IOException {
        out.write(",\n{\"ph\":\"" + phase + "\",\"pid\":1,\"tid\":" + track + ",\"name\":" + quote(name) + "," + rest
                + "}");
    }

    private static String micros(long nanos) {
        return BigDecimal.valueOf(nanos, 3).toPlainString();
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.chars()
                .forEach(c -> quoted.append(
                        c < ' ' || c > '~' || c == '"' || c == '\\'
                                ? String.format("\\u%04x", c)
                                : Character.toString(c)));
        return quoted.append('"').toString();
    }
}
