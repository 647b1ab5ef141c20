package dev.kernelsmith.processor.lower;

import dev.kernelsmith.processor.diagnostic.Location;
import java.util.List;
import java.util.Map;

/**
 * A kernel that is ready to be written out.
 *
 * @param requirements the features without which no variant runs
 * @param variants the fastest first
 */
public record Lowered(
        Contract contract,
        boolean cooperative,
        boolean fixesWorkgroupSize,
        Map<Feature, Location> requirements,
        List<Variant> variants) {}
