package dev.kernelsmith.conformance.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.annotation.Kernel;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** For each public kernel of a class, another that only calls it, and so gets all its code from the class file. */
public final class Forwarders implements AutoCloseable {
    /** Half of the processor's time goes into PTX, which few runs need. */
    public static final List<String> OPTIONS = List.of(
            "-parameters",
            "-Akernelsmith.ptx="
                    + Device.translated().stream()
                            .anyMatch(device -> device.extension().equals(".ptx")));

    private final Classes classes = Classes.temporary();

    public Forwarders(Class<?> owner) {
        String kernels = KernelMethod.allOf(owner).stream()
                .map(kernel -> forwarder(kernel.method()))
                .collect(Collectors.joining("\n"));
        assertThat(Javac.compile(
                        classes.path(), OPTIONS, List.of(Javac.source("User", "public class User {" + kernels + "}"))))
                .isEmpty();
    }

    public KernelMethod kernel(String name) {
        return classes.kernel("User", name);
    }

    @Override
    public void close() {
        classes.close();
    }

    private static String forwarder(Method kernel) {
        return "%s static void %s(%s) { %s.%2$s(%s); }"
                .formatted(
                        source(kernel.getAnnotation(Kernel.class)),
                        kernel.getName(),
                        list(Stream.of(kernel.getParameters()).map(Forwarders::declaration)),
                        kernel.getDeclaringClass().getCanonicalName(),
                        list(Stream.of(kernel.getParameters()).map(Parameter::getName)));
    }

    private static String declaration(Parameter parameter) {
        return Stream.of(parameter.getAnnotations()).map(Forwarders::source).collect(Collectors.joining(" ")) + " "
                + parameter.getType().getCanonicalName() + " " + parameter.getName();
    }

    private static String source(Object value) {
        if (value instanceof int[] numbers)
            return "{" + list(IntStream.of(numbers).mapToObj(String::valueOf)) + "}";
        if (value instanceof String text) return "\"" + text + "\"";
        if (value instanceof Enum<?> constant)
            return constant.getDeclaringClass().getName() + "." + constant;
        if (!(value instanceof Annotation annotation)) return value.toString();
        Class<?> type = annotation.annotationType();
        return "@" + type.getName() + "("
                + list(Stream.of(type.getDeclaredMethods())
                        .map(element -> element.getName() + " = " + source(valueOf(element, annotation))))
                + ")";
    }

    private static String list(Stream<String> items) {
        return items.collect(Collectors.joining(", "));
    }

    private static Object valueOf(Method element, Annotation annotation) {
        try {
            return element.invoke(annotation);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
