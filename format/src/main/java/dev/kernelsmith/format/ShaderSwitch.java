package dev.kernelsmith.format;

import java.util.Locale;

/** A line of a WGSL shader that has a second form, which the runtime puts in its place on a device that needs it. */
public enum ShaderSwitch {
    /** The driver ends long loops early, so the kernel must test whether it has. */
    CHECK_LOOPS,
    /** The back end does not keep accesses inside their arrays, so the kernel must. */
    CONFINE_INDICES,
    /** The device is not known to round quotients and roots of doubles as Java does, so the kernel must. */
    ROUND_DOUBLES,
    /** The launch words come as push constants, and not in a uniform buffer. */
    PUSH_WORDS;

    /** {@return the name of the boolean constant that the line declares, for all but {@link #PUSH_WORDS}} */
    public String constant() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** {@return the start of the line, as the processor writes it} */
    public String off() {
        return this == PUSH_WORDS ? "@group(1) @binding(0) var<uniform>" : "const " + constant() + " = false;";
    }

    private String on() {
        return this == PUSH_WORDS ? "var<push_constant>" : "const " + constant() + " = true;";
    }

    public boolean isIn(String shader) {
        return ("\n" + shader).contains("\n" + off());
    }

    /** {@return the shader with this switch on, or unchanged if it has no such line} */
    public String turnOn(String shader) {
        return ("\n" + shader).replace("\n" + off(), "\n" + on()).substring(1);
    }
}
