package dev.kernelsmith.runtime.webgpu.shader;

import dev.kernelsmith.format.ShaderSwitch;
import dev.kernelsmith.runtime.driver.Workaround;
import java.util.EnumSet;
import java.util.Map;
import java.util.Set;

/** Turns on the switches in a kernel's shaders that one adapter needs. */
public final class Switches {
    private static final Map<Workaround, ShaderSwitch> SWITCHES = Map.of(
            Workaround.CHECK_LOOPS, ShaderSwitch.CHECK_LOOPS,
            Workaround.CONFINE_INDICES, ShaderSwitch.CONFINE_INDICES,
            Workaround.ROUND_DOUBLES, ShaderSwitch.ROUND_DOUBLES,
            Workaround.COMPARE_KEYS, ShaderSwitch.COMPARE_KEYS);

    private final Set<ShaderSwitch> needed = EnumSet.noneOf(ShaderSwitch.class);

    public Switches(Set<Workaround> workarounds) {
        workarounds.stream().filter(SWITCHES::containsKey).map(SWITCHES::get).forEach(needed::add);
    }

    /** Makes kernels test whether the driver has ended their loops early. */
    public void checkLoops() {
        needed.add(ShaderSwitch.CHECK_LOOPS);
    }

    public String apply(String wgsl, int format) {
        String text = wgsl;
        if (format == 1 && needed.contains(ShaderSwitch.CONFINE_INDICES)) {
            text = Format1.confineIndices(text);
        }
        if (format == 1 && needed.contains(ShaderSwitch.COMPARE_KEYS)) {
            text = Format1.compareKeys(text);
        }
        for (ShaderSwitch each : needed) {
            text = each.turnOn(text);
        }
        return text;
    }
}
