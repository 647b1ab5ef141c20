package dev.kernelsmith.processor.launcher;

import dev.kernelsmith.format.Bindings;
import dev.kernelsmith.format.Feature;
import dev.kernelsmith.format.FormLines;
import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.LaunchHeader;
import dev.kernelsmith.format.LaunchSection;
import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Capture;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Template;
import dev.kernelsmith.processor.pipeline.KernelOutput;
import dev.kernelsmith.processor.targets.WrittenVariant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a kernel's standard WGSL in JSON, for a host that is not Java, such as a browser. */
public final class Manifest {
    private static final int FORMAT_VERSION = 1;

    /** No browser's device has more, and Chromium's compiler refuses the arrays of some that would need it. */
    private static final int MAX_SHARED_BYTES = 64 << 10;

    private static final Set<String> BEYOND_BROWSERS = Set.of(
            Feature.SUBGROUPS.toString(),
            Preconditions.COMPACT,
            Preconditions.COMPONENT_STORES,
            Preconditions.LARGE_WORKGROUPS,
            Preconditions.PROVED,
            Preconditions.SHIFTED);

    private final Contract contract;
    private final List<String> bindings = new ArrayList<>();
    private final List<String> words = new ArrayList<>();
    private int nextWord = LaunchHeader.WORDS;

    private Manifest(Contract contract) {
        this.contract = contract;
    }

    /** {@return the JSON, unless the kernel needs what no browser has, or returns a value, which the description cannot tell a host how to get} */
    public static Optional<String> of(KernelOutput kernel, List<String> resources) {
        if (kernel.contract().signature().reduction() != null
                || kernel.variants().stream()
                        .filter(variant -> isStandard(variant, kernel))
                        .allMatch(variant -> variant.sharedBytes() > MAX_SHARED_BYTES)) return Optional.empty();
        Contract contract = kernel.contract();
        Manifest manifest = new Manifest(contract);
        manifest.addBindings();
        for (LaunchSection section : LaunchSection.values())
            contract.words(section).forEach(manifest::addWords);
        List<String> variants = new ArrayList<>();
        for (int i = 0; i < resources.size(); i++) {
            WrittenVariant variant = kernel.variants().get(i);
            List<String> needs = variant.preconditions();
            // A load from a writable binding may not decide a barrier, and an aliased variant has only those.
            boolean mayNotBeUniform = !needs.contains(Preconditions.DISTINCT_ARRAYS) && kernel.cooperative();
            if (isStandard(variant, kernel)
                    && Collections.disjoint(needs, BEYOND_BROWSERS)
                    && !mayNotBeUniform
                    && !resources.get(i).contains(FormLines.SEPARATOR))
                variants.add(variant(variant, resources.get(i)));
        }
        return Optional.of(Stream.of(
                        field("format", FORMAT_VERSION),
                        text("kernel", contract.signature().name()),
                        field("folded", contract.signature().isFolded()),
                        field(
                                "emulates",
                                contract.requirements().keySet().stream()
                                        .map(feature -> quote(feature.toString()))
                                        .toList()),
                        rows("bindings", manifest.bindings),
                        rows("words", manifest.words),
                        field("wordCount", manifest.nextWord),
                        rows(
                                "faultSites",
                                contract.faultSites().stream()
                                        .map(Manifest::site)
                                        .toList()),
                        rows(
                                "printSites",
                                contract.printSites().stream()
                                        .map(print -> object(template(print)))
                                        .toList()),
                        rows("variants", variants))
                .collect(Collectors.joining(",\n  ", "{\n  ", "\n}\n")));
    }

    private void addBindings() {
        if (!contract.faultSites().isEmpty())
            bindings.add(object(field("binding", Bindings.FAULTS), text("holds", "faults"), field("writable", true)));

        for (Signature.BufferParameter array : contract.signature().parameters(Signature.BufferParameter.class)) {
            if (contract.bound().contains(array.array()))
                bind(
                        contract.binding(array.array()),
                        "argument",
                        array.name(),
                        array.type(),
                        contract.access(array.array()).writes());
        }
        for (Capture capture : contract.captures()) {
            Array table = capture.table();
            if (table != null)
                bind(contract.binding(table), "table", capture.qualifiedName(), capture.heldType(), false);
        }
        if (!contract.printSites().isEmpty())
            bindings.add(object(
                    field("binding", contract.bindings().prints()), text("holds", "prints"), field("writable", true)));
    }

    private void bind(int binding, String holds, String name, String type, boolean writable) {
        bindings.add(object(
                field("binding", binding),
                text("holds", holds),
                text("name", name),
                text("type", type),
                field("writable", writable)));
    }

    private void addWords(Contract.WordRun run) {
        int count =
                run.inputs().stream().mapToInt(input -> input.type().words()).sum();
        words.add(object(
                field("first", nextWord),
                field("count", count),
                text("holds", run.holds()),
                text("name", run.name()),
                text("type", run.type())));
        nextWord += count;
    }

    /** A browser has none of the features, so there a kernel that requires one is always emulated. */
    private static boolean isStandard(WrittenVariant variant, KernelOutput kernel) {
        return variant.language().equals(KernelFormat.WGSL)
                && (variant.isEmulated() || kernel.contract().requirements().isEmpty());
    }

    private static String variant(WrittenVariant variant, String resource) {
        return object(
                text("file", resource),
                field(
                        "covers",
                        List.of(
                                variant.covered().x(),
                                variant.covered().y(),
                                variant.covered().z())),
                field(
                        "preconditions",
                        variant.preconditions().stream()
                                .filter(each -> !each.equals(Preconditions.EMULATED))
                                .map(Manifest::quote)
                                .toList()));
    }

    private static String site(FaultSite site) {
        String what = switch (site.tag()) {
            case PARAMETER_INDEX -> kind("parameterIndex", text("array", ((FaultSite.ParameterIndex) site).array()));
            case LOCAL_INDEX -> {
                FaultSite.LocalIndex local = (FaultSite.LocalIndex) site;
                yield kind("localIndex", text("array", local.array()), field("length", local.length()));
            }
            case INDEX -> kind("index", text("array", ((FaultSite.Index) site).array()));
            case DIVISION -> kind("division");
            case ASSERTION -> kind("assertion", template(((FaultSite.Assertion) site).message()));
            case THROWN -> exception(((FaultSite.Thrown) site).message());
            case OVERSHOOT -> {
                FaultSite.Overshoot overshoot = (FaultSite.Overshoot) site;
                yield kind(overshoot.isFault() ? "fault" : "warning", text("message", overshoot.message()));
            }
            case OTHER -> kind("fault", text("message", ((FaultSite.Other) site).message()));
        };
        return object(text("file", site.file()), field("line", site.line()), what);
    }

    /** A host that knows only the fixed message can show that. */
    private static String exception(Template text) {
        String fixed = Pattern.compile("%[^a-zA-Z%]*[a-zA-Z%]")
                .matcher(text.format())
                .replaceAll(found -> found.group().equals("%%") ? "%" : "...");
        return kind("fault", text("message", fixed), template(text));
    }

    private static String kind(String kind, String... details) {
        return Stream.concat(Stream.of(text("kind", kind)), Stream.of(details)).collect(Collectors.joining(", "));
    }

    private static String template(Template template) {
        return text("format", template.format()) + ", "
                + field(
                        "types",
                        template.types().stream()
                                .map(type -> quote(type.toString()))
                                .toList());
    }

    private static String rows(String name, List<String> rows) {
        return field(
                name, rows.isEmpty() ? "[]" : rows.stream().collect(Collectors.joining(",\n    ", "[\n    ", "\n  ]")));
    }

    private static String object(String... fields) {
        return "{" + String.join(", ", fields) + "}";
    }

    private static String text(String name, String value) {
        return field(name, quote(value));
    }

    private static String field(String name, Object json) {
        return '"' + name + "\": " + json;
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.chars().forEach(letter -> {
            if (letter < ' ' || letter > '~' || letter == '"' || letter == '\\')
                quoted.append("\\u%04x".formatted(letter));
            else quoted.append((char) letter);
        });
        return quoted.append('"').toString();
    }
}
