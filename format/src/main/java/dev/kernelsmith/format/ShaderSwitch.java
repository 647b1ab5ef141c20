package dev.kernelsmith.format;

import java.util.List;
import java.util.Locale;

/** A part of a WGSL shader that has a second form, which the runtime puts in its place on a device that needs it. */
public enum ShaderSwitch {
    /** The driver ends long loops early, so the kernel must test whether it has. */
    CHECK_LOOPS,
    /** The back end does not keep accesses inside their arrays, so the kernel must. */
    CONFINE_INDICES,
    /** The device is not known to round quotients and roots of doubles as Java does, so the kernel must. */
    ROUND_DOUBLES,
    /** The launch words come as push constants, and not in a uniform buffer. */
    PUSH_WORDS,
    /** The shader compiler gets comparisons with NaN wrong, so the kernel must compare {@link FloatKeys}. */
    COMPARE_KEYS;

    /** Those that are a line which declares a boolean constant. */
    public static final List<ShaderSwitch> CONSTANTS = List.of(CHECK_LOOPS, CONFINE_INDICES, ROUND_DOUBLES);

    private static final String KEYS_START = "/*?";
    private static final String KEYS_END = "?*/";

    /** {@return the text as a comment, which {@link #COMPARE_KEYS} turns into code} Other drivers need not inline it. */
    public static String forKeys(String text) {
        return KEYS_START + text + KEYS_END;
    }

    /** {@return the name of the constant, for one of {@link #CONSTANTS}} */
    public String constant() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** {@return the start of the line, as the processor writes it} {@link #COMPARE_KEYS} has none. */
    public String off() {
        return this == PUSH_WORDS ? "@group(1) @binding(0) var<uniform>" : "const " + constant() + " = false;";
    }

    private String on() {
        return this == PUSH_WORDS ? "var<push_constant>" : "const " + constant() + " = true;";
    }

    public boolean isIn(String shader) {
        return this == COMPARE_KEYS ? shader.contains(KEYS_START) : ("\n" + shader).contains("\n" + off());
    }

    /** {@return the shader with this switch on, or unchanged if it has no such part} */
    public String turnOn(String shader) {
        if (this == COMPARE_KEYS) return shader.replace(KEYS_START, "").replace(KEYS_END, "");
        return ("\n" + shader).replace("\n" + off(), "\n" + on()).substring(1);
    }
}
