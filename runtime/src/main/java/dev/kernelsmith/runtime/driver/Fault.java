package dev.kernelsmith.runtime.driver;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What went wrong in a launch.
 *
 * @param message the whole text for the user, from {@link FaultMessages}
 * @param cause what the kernel threw, on a device that runs it as Java
 */
public record Fault(Launch launch, String message, @Nullable Throwable cause) {
    public static Map<Launch, Fault> byLaunch(List<Fault> faults) {
        Map<Launch, Fault> found = new HashMap<>();
        faults.forEach(fault -> found.put(fault.launch(), fault));
        return found;
    }
}
