package dev.kernelsmith.processor.javac;

import com.sun.source.util.DocTrees;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.processor.diagnostic.Finding;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.pipeline.Pipeline;
import dev.kernelsmith.processor.source.SourceLibrary;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** One run of javac, over all its rounds of processing. */
public final class Compilation {

    /** The one thread that reads the source cannot keep more than these busy. */
    private static final int WORKERS = Math.min(4, Runtime.getRuntime().availableProcessors());

    private static final int MOST_CLASSES_IN_MEMORY = 8;

    private final ProcessingEnvironment environment;
    private final DocTrees trees;
    private final KernelJobs pipeline;
    private final Output output;
    private final List<Finding> findings = new ArrayList<>();
    /** The classes that wait for another processor's output, by name. */
    private final Set<String> deferred = new LinkedHashSet<>();

    /** @param javac what lies behind the build tool's {@code environment} */
    public Compilation(ProcessingEnvironment environment, ProcessingEnvironment javac) {
        this.environment = environment;
        trees = DocTrees.instance(javac);
        pipeline = new KernelJobs(
                new Pipeline(JavacOptions.targets(environment), JavacOptions.read(environment), new SourceLibrary()));
        output = new Output(environment.getFiler(), javac);
    }

    public void process(RoundEnvironment round) {
        Model model = new Model(environment, trees);
        Set<TypeElement> classes = new LinkedHashSet<>();
        deferred.forEach(name -> classes.add(environment.getElementUtils().getTypeElement(name)));
        deferred.clear();
        for (Element kernel : round.getElementsAnnotatedWith(Kernel.class)) {
            if (kernel.getKind() == ElementKind.METHOD) classes.add((TypeElement) kernel.getEnclosingElement());
        }
        classes.removeIf(type -> isCompiled(type, model));
        findings.addAll(SignatureReader.strayAnnotations(round, model));
        compile(classes, model, round.processingOver());
        // An earlier error would keep javac from reading the launchers, and it would report each use of one as well.
        if (round.processingOver()) report();
    }

    /** Gradle also passes classes that it is not recompiling, if it wants some processor to see them again. */
    private boolean isCompiled(TypeElement type, Model model) {
        if (model.declarations().isInSource(type)) return false;
        String launcher = (model.packageOf(type) + "." + Naming.launcher(type)).replaceFirst("^\\.", "");
        if (model.members().find(launcher, type) == null)
            environment.getMessager().printMessage(Diagnostic.Kind.ERROR, Problem.NO_SOURCE.message(type));
        return true;
    }

    /** Classes are finished in order, so the output does not depend on the workers' timing. */
    private void compile(Set<TypeElement> classes, Model model, boolean isLastRound) {
        ExecutorService workers = Executors.newFixedThreadPool(WORKERS, new DeepThreads());
        try {
            Deque<Supplier<ClassOfKernels>> started = new ArrayDeque<>();
            for (TypeElement type : classes) {
                started.add(ClassOfKernels.start(type, model, pipeline, workers));
                if (started.size() > MOST_CLASSES_IN_MEMORY)
                    finish(started.remove().get(), model, isLastRound);
            }
            started.forEach(kernels -> finish(kernels.get(), model, isLastRound));
        } finally {
            workers.shutdownNow();
        }
    }

    private void finish(ClassOfKernels kernels, Model model, boolean isLastRound) {
        if (kernels.findings().stream().anyMatch(Finding::awaitsClass)
                && !isLastRound
                && !model.isCompact(kernels.type())) {
            deferred.add(kernels.type().getQualifiedName().toString());
            return;
        }
        findings.addAll(kernels.findings());
        for (Finding warning : kernels.warnings())
            ((Span) warning.location().anchor()).report(trees, Diagnostic.Kind.WARNING, warning.text());
        findings.addAll(kernels.writeTo(output));
    }

    private void report() {
        Set<List<Object>> reported = new HashSet<>();
        for (Finding first : findings) {
            for (Finding finding = first; finding != null; finding = finding.cause()) {
                Span span = (Span) finding.location().anchor();
                if (reported.add(List.of(finding.message(), span)))
                    span.report(trees, Diagnostic.Kind.ERROR, finding.text());
            }
        }
    }
}
