package dev.kernelsmith.runtime.jvm;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.Location;
import com.sun.jdi.PrimitiveValue;
import com.sun.jdi.StackFrame;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.Connector;
import com.sun.jdi.connect.LaunchingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.VMDeathEvent;
import com.sun.jdi.event.VMDisconnectEvent;
import com.sun.jdi.request.ClassPrepareRequest;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.intrinsic.Workgroup;
import dev.kernelsmith.runtime.GpuOptions.Device;
import dev.kernelsmith.runtime.Grid;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Debugs a launch in a second JVM, through the interface that IDEs use. */
class DebuggerTest {
    static final class Debuggee {
        @Kernel(workgroupSize = 4)
        static void kernel(@GlobalId int i, @Shared(4) int[] tile, int[] out) {
            long before = 100L + i; // first line
            tile[i] = i * i;
            out[i] = (int) before + neighbour(tile, i); // the call
        }

        static int neighbour(int[] values, int own) {
            int other = own ^ 1;
            Workgroup.barrier();
            return values[other]; // after the barrier
        }

        public static void main(String[] arguments) {
            Described.launch(Device.JVM, Debuggee.class, "kernel", Grid.of(4), (Object) new int[4]);
        }
    }

    @Test
    @Timeout(120)
    void breakpointsShowTheUsersLinesAndLocals() throws Exception {
        List<String> stops = debug(line("first line"), line("after the barrier"));

        List<String> expected = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            expected.add("kernel:" + line("first line") + " i=" + i + " out tile");
        }
        for (int i = 0; i < 4; i++) {
            expected.add("neighbour:" + line("after the barrier") + " other=" + (i ^ 1) + " own=" + i
                    + " values, kernel:" + line("the call") + " before=" + (100 + i) + " i=" + i + " out tile");
        }
        assertThat(stops).isEqualTo(expected);
    }

    private static List<String> debug(int... lines) throws Exception {
        LaunchingConnector connector = Bootstrap.virtualMachineManager().defaultConnector();
        Map<String, Connector.Argument> settings = connector.defaultArguments();
        settings.get("options").setValue("-cp \"" + System.getProperty("java.class.path") + "\"");
        settings.get("main").setValue(Debuggee.class.getName());
        VirtualMachine machine = connector.launch(settings);
        try {
            ClassPrepareRequest loads = machine.eventRequestManager().createClassPrepareRequest();
            loads.addClassFilter(Debuggee.class.getName());
            loads.enable();
            return watch(machine, lines);
        } finally {
            machine.process().destroyForcibly();
        }
    }

    private static List<String> watch(VirtualMachine machine, int[] lines) throws Exception {
        List<String> stops = new ArrayList<>();
        while (true) {
            EventSet events = machine.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent load) {
                    for (int line : lines) {
                        for (Location location : load.referenceType().locationsOfLine(line)) {
                            machine.eventRequestManager()
                                    .createBreakpointRequest(location)
                                    .enable();
                        }
                    }
                } else if (event instanceof BreakpointEvent stop) {
                    stops.add(describe(stop.thread().frames()));
                } else if (event instanceof VMDeathEvent || event instanceof VMDisconnectEvent) {
                    return stops;
                }
            }
            events.resume();
        }
    }

    private static String describe(List<StackFrame> stack) throws AbsentInformationException {
        StringJoiner frames = new StringJoiner(", ");
        for (StackFrame frame : stack) {
            Location location = frame.location();
            if (!location.declaringType().name().equals(Debuggee.class.getName())) {
                break;
            }
            assertThat(location.sourceName()).isEqualTo("DebuggerTest.java");
            frames.add(location.method().name() + ":" + location.lineNumber()
                    + frame.visibleVariables().stream()
                            .map(local -> " " + local.name()
                                    + (frame.getValue(local) instanceof PrimitiveValue value ? "=" + value : ""))
                            .sorted()
                            .collect(Collectors.joining()));
        }
        return frames.toString();
    }

    private static int line(String comment) {
        return Described.lineOf(DebuggerTest.class, comment);
    }
}
