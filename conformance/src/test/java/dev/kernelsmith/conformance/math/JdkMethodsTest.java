package dev.kernelsmith.conformance.math;

import static dev.kernelsmith.conformance.harness.Inputs.ITEMS;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import dev.kernelsmith.conformance.harness.Extent;
import dev.kernelsmith.conformance.harness.Inputs;
import dev.kernelsmith.conformance.harness.Javac;
import dev.kernelsmith.conformance.harness.KernelMethod;
import dev.kernelsmith.runtime.KernelFaultException;
import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Every static method on primitives that the running JDK has in {@code Math} and the classes of the four wide types works in a kernel.
 * It gives Java's result, and faults where Java throws. {@link AccuracyTest} has those that are inexact.
 */
class JdkMethodsTest {
    private static final List<Class<?>> OWNERS =
            List.of(Math.class, StrictMath.class, Integer.class, Long.class, Float.class, Double.class);
    private static final List<String> OPERANDS = List.of("a", "b", "c");

    @TestFactory
    List<DynamicTest> giveJavasResultOrFault() {
        return OWNERS.stream()
                .map(owner -> dynamicTest(owner.getSimpleName(), () -> check(owner)))
                .toList();
    }

    private static void check(Class<?> owner) {
        List<Method> methods = Arrays.stream(owner.getMethods())
                .filter(JdkMethodsTest::isExactOnPrimitives)
                .toList();
        String kernels = IntStream.range(0, methods.size())
                .mapToObj(n -> kernel(methods.get(n), n))
                .collect(joining("\n"));
        String source = "import dev.kernelsmith.annotation.*;\npublic class Calls {\n" + kernels + "}";
        try (Classes classes = Classes.temporary()) {
            assertThat(Javac.compile(
                            classes.path(),
                            List.of("-parameters", "-Akernelsmith.disablePasses=coarsen"),
                            List.of(Javac.source("Calls", source))))
                    .isEmpty();
            // StrictMath's methods are served by the same code as Math's.
            for (int n = 0; n < methods.size() && owner != StrictMath.class; n++) {
                compare(classes.kernel("Calls", methods.get(n).getName() + n));
            }
        }
    }

    private static boolean isExactOnPrimitives(Method method) {
        return Modifier.isStatic(method.getModifiers())
                && method.getParameterCount() > 0
                && Stream.concat(Stream.of(method.getReturnType()), Arrays.stream(method.getParameterTypes()))
                        .allMatch(Class::isPrimitive)
                && !method.getName().equals("fma")
                && Inexact.ALL.stream().noneMatch(function -> function.name().equals(method.getName()));
    }

    private static String kernel(Method method, int number) {
        Class<?>[] types = method.getParameterTypes();
        return "@Kernel static void %s%d(@GlobalId int i, boolean[] wanted, %s[] out%s) { if (wanted[i]) out[i] = %s.%1$s(%s); }"
                .formatted(
                        method.getName(),
                        number,
                        method.getReturnType(),
                        IntStream.range(0, types.length)
                                .mapToObj(n -> ", " + types[n] + "[] " + OPERANDS.get(n))
                                .collect(joining()),
                        method.getDeclaringClass().getName(),
                        OPERANDS.stream()
                                .limit(types.length)
                                .map(name -> name + "[i]")
                                .collect(joining(", ")));
    }

    private static void compare(KernelMethod kernel) {
        for (int round = 0; round < 2; round++) {
            int inputs = round;
            Object[] arguments = kernel.arguments().stream()
                    .map(parameter -> Inputs.of(parameter, inputs))
                    .toArray();
            boolean[] legal = new boolean[ITEMS];
            List<Integer> illegal = new ArrayList<>();
            for (int i = 0; i < ITEMS; i++) {
                legal[i] = !throwsAsJava(kernel, i, arguments);
                if (!legal[i]) illegal.add(i);
            }
            for (Device device : Device.selected()) {
                arguments[0] = legal;
                kernel.assertMatchesJava(device, Extent.of(ITEMS), arguments);
                for (int n = 0; n < illegal.size(); n += 1 + illegal.size() / 8) {
                    arguments[0] = only(illegal.get(n));
                    assertThatExceptionOfType(KernelFaultException.class)
                            .as("%s at %d on %s", kernel.name(), illegal.get(n), device)
                            .isThrownBy(() -> kernel.launchWithArrays(device.gpu(), Extent.of(ITEMS), arguments));
                }
            }
        }
    }

    private static boolean throwsAsJava(KernelMethod kernel, int i, Object[] arguments) {
        Object[] row = Stream.concat(
                        Stream.of(
                                i,
                                only(i),
                                Array.newInstance(arguments[1].getClass().getComponentType(), ITEMS)),
                        Arrays.stream(arguments).skip(2))
                .toArray();
        return catchThrowable(() -> kernel.method().invoke(null, row)) instanceof InvocationTargetException;
    }

    private static boolean[] only(int item) {
        boolean[] wanted = new boolean[ITEMS];
        wanted[item] = true;
        return wanted;
    }
}
