package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.format.LaunchHeader;
import dev.kernelsmith.format.LaunchSection;
import dev.kernelsmith.format.ShaderSwitch;
import dev.kernelsmith.format.ShiftedLines;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.VariantCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/** The uniform struct through which the runtime describes a launch. */
final class LaunchStruct {
    private final Identifiers names = new Identifiers();
    private final List<String> fields = new ArrayList<>();
    private final Map<Input, String> values = new HashMap<>();
    private final Map<Array, String> bindings = new HashMap<>();
    private final Map<Array, String> lastIndices = new HashMap<>();

    private final WordPairs pairs;

    LaunchStruct(Contract contract, VariantCode variant, WordPairs pairs) {
        this.pairs = pairs;
        for (LaunchHeader word : LaunchHeader.values())
            fields.add(word.name().toLowerCase(Locale.ROOT)
                    + (word.compareTo(LaunchHeader.GRID_Z) <= 0 ? ": i32" : ": u32"));
        for (LaunchSection section : LaunchSection.values()) {
            contract.words(section).forEach(run -> run.inputs().forEach(this::add));
            if (section == LaunchSection.WINDOW && variant.windowed()) fields.add("window: i32");
            // The windowed form of an emulated variant shares its file, and so needs a line to replace.
            else if (section == LaunchSection.WINDOW && pairs.inUse()) fields.add("// no window");
            if (section == LaunchSection.RECIPROCALS) variant.reciprocalWords().forEach(this::add);
            if (section == LaunchSection.RANGES && variant.aliased())
                contract.bound().forEach(this::addRange);
            if (section != LaunchSection.ALIASES || !variant.aliased()) continue;
            for (Array array : contract.bound()) bindings.put(array, field(array, array.name() + "_binding", "u32"));
        }
    }

    private void addRange(Array array) {
        String start = names.of(new Input.Start(array), array.name() + "_start");
        String last = names.of(List.of(array, "last"), array.name() + "_last");
        fields.add(ShiftedLines.ONLY + start + ": i32, " + last + ": u32");
        values.put(new Input.Start(array), "launch." + start);
        lastIndices.put(array, "launch." + last);
    }

    private void add(Input input) {
        String hint = hint(input);
        Type type = input.type();
        if (type.isWide()) {
            String low = field(List.of(input, "low"), hint + "_low", "u32");
            String high = field(List.of(input, "high"), hint + "_high", "u32");
            values.put(input, pairs.join(type, low, high));
        } else if (type == Type.BOOLEAN) {
            values.put(input, "(" + field(input, hint, "u32") + " != 0u)");
        } else {
            values.put(input, field(input, hint, Spelling.type(type)));
        }
    }

    private static String hint(Input input) {
        if (input instanceof Input.Argument argument) return argument.name();
        if (input instanceof Input.Reciprocal part)
            return hint(part.divisor()) + (part.isShift() ? "_shift" : "_factor");
        return input instanceof Input.Length length ? length.array().name() + "_length" : "asserts";
    }

    private String field(Object key, String hint, String type) {
        String name = names.of(key, hint);
        fields.add(name + ": " + type);
        return "launch." + name;
    }

    String value(Input input) {
        return Objects.requireNonNull(values.get(input));
    }

    /** {@return the number of the binding that really holds the array's elements} */
    String binding(Array array) {
        return Objects.requireNonNull(bindings.get(array));
    }

    /** {@return the last flat index of a shifted array} */
    String lastIndex(Array array) {
        return Objects.requireNonNull(lastIndices.get(array));
    }

    void declare(Lines out) {
        out.braced("struct Launch", () -> fields.forEach(field -> out.add(field + ",")));
        out.add(ShaderSwitch.PUSH_WORDS.off() + " launch: Launch;");
    }
}
