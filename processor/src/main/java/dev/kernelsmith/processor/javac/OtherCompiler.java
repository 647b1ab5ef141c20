package dev.kernelsmith.processor.javac;

import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.launcher.Documentation;
import dev.kernelsmith.processor.launcher.LaunchMethod;
import dev.kernelsmith.processor.launcher.Launcher;
import dev.kernelsmith.processor.launcher.LauncherWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.Diagnostic;

/** Refuses a compiler that is not javac. It gets launchers that only throw, so that their uses add no errors. */
public final class OtherCompiler {
    private final ProcessingEnvironment environment;

    public OtherCompiler(ProcessingEnvironment environment) {
        this.environment = environment;
    }

    public void process(RoundEnvironment round) {
        Map<TypeElement, List<LaunchMethod>> classes =
                ElementFilter.methodsIn(round.getElementsAnnotatedWith(Kernel.class)).stream()
                        .collect(Collectors.groupingBy(
                                kernel -> (TypeElement) kernel.getEnclosingElement(),
                                LinkedHashMap::new,
                                Collectors.mapping(OtherCompiler::entry, Collectors.toList())));
        classes.forEach(this::write);
        if (round.processingOver())
            report(Problem.COMPILER.message(environment.getClass().getName()));
    }

    private static LaunchMethod entry(ExecutableElement kernel) {
        List<LaunchMethod.Argument> arguments = kernel.getParameters().stream()
                .filter(SignatureReader::isArgument)
                .map(parameter -> new LaunchMethod.Argument(
                        parameter.getSimpleName().toString(),
                        parameter.asType().toString(),
                        holdsArray(parameter.asType(), new HashSet<>())))
                .toList();
        return new LaunchMethod(
                kernel.getSimpleName().toString(),
                Naming.visibility(kernel),
                Documentation.none(""),
                arguments,
                ReductionReader.returnsValue(kernel) ? kernel.getReturnType().toString() : null,
                null,
                List.of());
    }

    /** Only javac's types have a {@code JavaType} to ask. */
    private static boolean holdsArray(TypeMirror type, Set<Element> seen) {
        return type instanceof DeclaredType declared
                && type.getKind() == TypeKind.DECLARED
                && seen.add(declared.asElement())
                && ElementFilter.recordComponentsIn(declared.asElement().getEnclosedElements()).stream()
                        .map(Element::asType)
                        .anyMatch(part -> part.getKind() == TypeKind.ARRAY || holdsArray(part, seen));
    }

    private void write(TypeElement type, List<LaunchMethod> entries) {
        Launcher launcher = new Launcher(
                environment
                        .getElementUtils()
                        .getPackageOf(type)
                        .getQualifiedName()
                        .toString(),
                Naming.launcher(type),
                Naming.isPublic(type),
                type.getQualifiedName().toString(),
                type.getQualifiedName() + ".class",
                "",
                List.of(),
                null,
                entries);
        try (Writer out = environment
                .getFiler()
                .createSourceFile(launcher.qualifiedName(), type)
                .openWriter()) {
            out.write(LauncherWriter.write(launcher));
        } catch (IOException e) {
            report(Problem.OUTPUT.message(launcher.name(), e));
        }
    }

    private void report(String error) {
        environment.getMessager().printMessage(Diagnostic.Kind.ERROR, error);
    }
}
