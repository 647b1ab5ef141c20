package dev.kernelsmith.processor.javac;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.format.FormLines;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Finding;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.launcher.LaunchMethod;
import dev.kernelsmith.processor.launcher.Launcher;
import dev.kernelsmith.processor.launcher.Manifest;
import dev.kernelsmith.processor.pipeline.KernelOutput;
import dev.kernelsmith.processor.targets.WrittenVariant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.annotation.processing.FilerException;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** A class whose kernels have been compiled, each whatever became of the others. */
final class ClassOfKernels {
    private static final Pattern UNUSUAL_LETTER = Pattern.compile("[^\\w.$]");

    private final TypeElement type;
    private final Model model;
    private final Inputs inputs;
    private final String launcher;
    private final List<LaunchMethod> entries = new ArrayList<>();
    private final Map<String, String> shaders = new LinkedHashMap<>();
    private final Map<String, String> listings = new LinkedHashMap<>();
    private final Set<String> signatures = new HashSet<>();
    private final Set<String> fileStems = new HashSet<>();
    private final List<Finding> findings = new ArrayList<>();

    private final List<Finding> warnings = new ArrayList<>();

    /** @param kernels each waits for its kernel, as {@link KernelJobs#start} gives it */
    private ClassOfKernels(
            TypeElement type,
            Model model,
            Inputs inputs,
            Map<ExecutableElement, Supplier<KernelJobs.Compiled>> kernels) {
        this.type = type;
        this.model = model;
        this.inputs = inputs;
        launcher = Naming.launcher(type);
        kernels.forEach(this::add);
    }

    /** Sets the class's kernels compiling, and returns what waits for them. */
    static Supplier<ClassOfKernels> start(TypeElement type, Model model, KernelJobs pipeline, Executor workers) {
        Inputs inputs = model.newInputs();
        Map<ExecutableElement, Supplier<KernelJobs.Compiled>> kernels = new LinkedHashMap<>();
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (Annotations.find(method, Kernel.class) != null)
                kernels.put(method, pipeline.start(method, model, workers));
        }
        return () -> new ClassOfKernels(type, model, inputs, kernels);
    }

    TypeElement type() {
        return type;
    }

    List<Finding> findings() {
        return findings;
    }

    List<Finding> warnings() {
        return warnings;
    }

    private void add(ExecutableElement method, Supplier<KernelJobs.Compiled> kernel) {
        String name = method.getSimpleName().toString();
        KernelOutput lowered = null;
        List<String> resources = new ArrayList<>();
        try {
            KernelJobs.Compiled compiled = kernel.get();
            lowered = compiled.output();
            compiled.warnings().stream()
                    .filter(warning -> !isSuppressed(warning, method))
                    .forEach(warnings::add);
            String stem = fileStem(name);
            for (WrittenVariant variant : lowered.variants()) {
                resources.add(stem + variant.suffix());
                shaders.put(FormLines.file(stem + variant.suffix()), variant.text());
            }
            if (!lowered.listing().isEmpty()) listings.put(stem + ".ir", lowered.listing());
            Manifest.of(lowered, resources).ifPresent(json -> shaders.put(stem + ".json", json));
        } catch (CompileError error) {
            findings.addAll(error.findings());
        }
        LaunchMethod entry = new LaunchMethod(
                name,
                Naming.visibility(method),
                DocumentationReader.read(method, model),
                arguments(method),
                ReductionReader.returnsValue(method) ? model.sourceName(method.getReturnType()) : null,
                lowered,
                resources);
        Optional<String> clash =
                entry.signatures().stream().filter(signatures::contains).findFirst();
        if (clash.isPresent()) {
            String problem = "This kernel and an earlier one would both get the launch method " + clash.get();
            findings.add(new Finding(Problem.LAUNCHER_CLASH.message(problem), model.locate(method)));
        } else {
            signatures.addAll(entry.signatures());
            entries.add(entry);
        }
    }

    /** {@return whether a {@code @SuppressWarnings} on or around the kernel has the warning's number} */
    private boolean isSuppressed(Finding warning, ExecutableElement method) {
        return Stream.concat(Stream.of(method), Model.enclosing(type).stream())
                .flatMap(element -> Stream.ofNullable(element.getAnnotation(SuppressWarnings.class)))
                .flatMap(annotation -> Stream.of(annotation.value()))
                .anyMatch(name -> warning.message().startsWith("[" + name + "]"));
    }

    /** File systems may be unable to hold any letter but ASCII. */
    private static String plain(String fileName) {
        return UNUSUAL_LETTER
                .matcher(fileName)
                .replaceAll(letter -> "-" + Integer.toHexString(letter.group().codePointAt(0)));
    }

    /** File systems may ignore case. */
    private String fileStem(String kernel) {
        String plain = plain(launcher + "." + kernel);
        String stem = plain;
        for (int use = 2; !fileStems.add(stem.toLowerCase(Locale.ROOT)); use++) stem = plain + "." + use;
        return stem;
    }

    private List<LaunchMethod.Argument> arguments(ExecutableElement method) {
        return method.getParameters().stream()
                .filter(SignatureReader::isArgument)
                .map(parameter -> new LaunchMethod.Argument(
                        parameter.getSimpleName().toString(),
                        model.sourceName(parameter.asType()),
                        model.javaType(parameter.asType()).isRecordOfArrays()))
                .toList();
    }

    /** {@return the errors in doing so} */
    List<Finding> writeTo(Output output) {
        entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.lowered()))
                .flatMap(kernel -> kernel.contract().assumptions().stream())
                .forEach(assumption -> model.classes().find(assumption.owner()).ifPresent(inputs::addClass));
        Dependencies dependencies = new Dependencies(type, inputs, model);
        List<TypeElement> origins = Stream.concat(
                        Stream.of(type), inputs.classes().stream().map(Model::topLevel))
                .distinct()
                .toList();
        Launcher described = new Launcher(
                model.packageOf(type),
                launcher,
                Naming.isPublic(type),
                type.getQualifiedName().toString(),
                model.classExpression(type),
                plain(launcher) + ".digests",
                dependencies.digestedClasses(),
                output.inputsClass(type, model),
                entries);
        try {
            output.write(described, shaders, listings, dependencies, origins);
            return List.of();
        } catch (FilerException taken) {
            String problem = "The launcher of this class would be " + launcher + ", and another class has that name";
            return List.of(new Finding(Problem.LAUNCHER_CLASH.message(problem), model.locate(type)));
        } catch (IOException e) {
            return List.of(new Finding(Problem.OUTPUT.message(launcher, e), model.locate(type)));
        }
    }
}
