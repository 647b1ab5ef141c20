package dev.kernelsmith.runtime.webgpu.api;

import dev.kernelsmith.runtime.driver.Backend;
import dev.kernelsmith.runtime.driver.Workaround;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Which adapter gets which workarounds. */
public final class Workarounds {
    /** The drivers whose quotients and roots of doubles have been seen to be Java's. */
    private static final List<String> ROUNDING_DRIVERS = List.of("NVIDIA ", "llvmpipe ");

    private Workarounds() {}

    /** @param changes those that the user has switched on or off */
    public static Set<Workaround> of(Capabilities adapter, Map<Workaround, Boolean> changes) {
        Set<Workaround> chosen = EnumSet.noneOf(Workaround.class);
        for (Workaround each : Workaround.values()) {
            if (changes.getOrDefault(each, isNeeded(each, adapter))) {
                chosen.add(each);
            }
        }
        return chosen;
    }

    private static boolean isNeeded(Workaround workaround, Capabilities adapter) {
        Backend backend = adapter.backend();
        return switch (workaround) {
            // Only a launch can tell, so LoopLimit decides.
            case CHECK_LOOPS -> false;
            case CONFINE_INDICES -> backend == Backend.GL;
            case ROUND_DOUBLES -> ROUNDING_DRIVERS.stream().noneMatch(adapter.driver()::startsWith);
            case COMPARE_KEYS -> backend != Backend.VULKAN;
            // On both, work that has failed looks finished.
            case RECEIPTS -> backend == Backend.METAL || backend == Backend.DX12;
            case COMPACT_SHADERS -> adapter.usesFxc();
            // A pipeline's own limit falls as its registers grow, and wgpu does not tell it.
            case MODEST_WORKGROUPS -> backend == Backend.METAL;
        };
    }
}
