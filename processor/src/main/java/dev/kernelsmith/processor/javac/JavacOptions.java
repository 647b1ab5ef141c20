package dev.kernelsmith.processor.javac;

import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.pipeline.Options;
import dev.kernelsmith.processor.pipeline.Pass;
import dev.kernelsmith.processor.pipeline.Stages;
import dev.kernelsmith.processor.targets.Target;
import dev.kernelsmith.processor.targets.ptx.PtxTarget;
import dev.kernelsmith.processor.targets.wgsl.WgslTarget;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.tools.Diagnostic;

/** Reads the processor's options, which javac takes with {@code -A}. */
public final class JavacOptions {
    /** Switches off optimiser passes: {@code all}, or their names with commas between. */
    public static final String DISABLE_PASSES = "kernelsmith.disablePasses";

    /** Lists each kernel's intermediate form after the named stages, or after all if the option has no value. */
    public static final String PRINT_IR = "kernelsmith.printIr";

    /** Checks the intermediate form after every stage. */
    public static final String VERIFY = "kernelsmith.verify";

    /** With {@code false}, leaves the PTX out. */
    public static final String PTX = "kernelsmith.ptx";

    /** With {@code false}, leaves out the variants for devices without 64-bit types or subgroups. */
    public static final String EMULATION = "kernelsmith.emulation";

    private final ProcessingEnvironment environment;

    private JavacOptions(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    /** {@return what the options ask of the stages} Each value that makes no sense is reported as an error. */
    static Options read(ProcessingEnvironment environment) {
        JavacOptions options = new JavacOptions(environment);
        Set<Pass> passes = EnumSet.allOf(Pass.class);
        passes.removeAll(options.chosen(DISABLE_PASSES, List.of(Pass.values()), ""));
        return new Options(passes, options.isOn(VERIFY, false), options.chosen(PRINT_IR, Stages.names(), "all"));
    }

    /** {@return the languages to write, first that which every kernel gets} */
    static List<Target> targets(ProcessingEnvironment environment) {
        JavacOptions options = new JavacOptions(environment);
        Target wgsl = new WgslTarget(options.isOn(EMULATION, true));
        return options.isOn(PTX, true) ? List.of(wgsl, new PtxTarget()) : List.of(wgsl);
    }

    /** @param bare what the option means without a value */
    private String value(String option, String bare, String absent) {
        Map<String, String> given = environment.getOptions();
        if (!given.containsKey(option)) return absent;
        String value = Objects.requireNonNullElse(given.get(option), "").strip();
        return value.isEmpty() ? bare : value;
    }

    private boolean isOn(String option, boolean usually) {
        String value = value(option, "true", Boolean.toString(usually));
        if (!value.equals("true") && !value.equals("false")) refuse(option, value, "`true` or `false`");
        return value.equals("true");
    }

    private <T> Set<T> chosen(String option, List<T> choices, String bare) {
        Set<T> chosen = new HashSet<>();
        for (String part : value(option, bare, "").split(",", -1)) {
            String name = part.strip();
            List<T> named = choices.stream()
                    .filter(choice -> name.equals("all") || name.equals(choice.toString()))
                    .toList();
            chosen.addAll(named);
            if (named.isEmpty() && !name.isEmpty()) refuse(option, name, "`all` or some of " + choices);
        }
        return chosen;
    }

    private void refuse(String option, String value, String expected) {
        String problem = option + " has `" + value + "`, but takes " + expected;
        environment.getMessager().printMessage(Diagnostic.Kind.ERROR, Problem.OPTION.message(problem));
    }
}
