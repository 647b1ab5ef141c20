package dev.kernelsmith.conformance.harness;

import java.util.EnumSet;
import java.util.Set;

/** A way in which a device may depart from Java's floats. */
public enum Freedom {
    /** A float is subnormal, and may be flushed. */
    SUBNORMAL_FLOAT,

    /** The same for a double. Only lavapipe is excused, which computes with the CPU set to flush all subnormals. */
    SUBNORMAL_DOUBLE,

    /** A sum would be another if the product in it were not rounded. */
    FUSION,

    /** A quotient of floats is so near to overflow that a few ULP decide whether it is infinite. */
    QUOTIENT_AT_THE_LIMIT,

    /** The sign of a NaN is copied, which even Java leaves open. */
    SIGN_OF_NAN;

    /** Those that the device has in a kernel. */
    static Set<Freedom> of(Device device, boolean exactFloats) {
        Set<Freedom> freedoms = EnumSet.of(SIGN_OF_NAN);
        if (device.runsTranslatedCode()) freedoms.add(SUBNORMAL_FLOAT);
        if (device.runsTranslatedCode() && !exactFloats) freedoms.addAll(Set.of(FUSION, QUOTIENT_AT_THE_LIMIT));
        if (device.kind() == Device.Kind.SOFTWARE && !device.isBare()) freedoms.add(SUBNORMAL_DOUBLE);
        return freedoms;
    }
}
