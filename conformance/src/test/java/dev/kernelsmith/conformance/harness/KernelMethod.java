package dev.kernelsmith.conformance.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.fail;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.GridSize;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.annotation.LocalId;
import dev.kernelsmith.annotation.Shared;
import dev.kernelsmith.annotation.WorkgroupCount;
import dev.kernelsmith.annotation.WorkgroupId;
import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.Grid;
import dev.kernelsmith.runtime.KernelFaultException;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** A kernel that can be run both as plain Java and through its generated launcher. */
public record KernelMethod(Method method) {
    /** Where each kernel has thrown. Compiled code gives a stack trace only the first few times. */
    private static final Map<Method, Set<String>> PLACES = new ConcurrentHashMap<>();

    public KernelMethod {
        method.setAccessible(true);
    }

    public static List<KernelMethod> allOf(Class<?> owner) {
        return Arrays.stream(owner.getDeclaredMethods())
                .filter(method -> method.isAnnotationPresent(Kernel.class))
                .sorted(Comparator.comparing(Method::getName))
                .map(KernelMethod::new)
                .toList();
    }

    public static KernelMethod of(Class<?> owner, String name) {
        return allOf(owner).stream()
                .filter(kernel -> kernel.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    public String name() {
        return method.getName();
    }

    /** The parameters for which the launcher takes an argument. */
    public List<Parameter> arguments() {
        return Arrays.stream(method.getParameters())
                .filter(parameter -> !isSupplied(parameter))
                .toList();
    }

    /** Calls the method for each point of the grid in turn, and returns what the calls threw. */
    public List<RuntimeException> runAsJava(Extent extent, Object[] arguments) {
        return runAsJava(extent, arguments, () -> {});
    }

    List<RuntimeException> runAsJava(Extent extent, Object[] arguments, Runnable afterEachCall) {
        return runAsJava(extent, arguments, Integer.MAX_VALUE, afterEachCall);
    }

    /** Whether no call throws. */
    public boolean runsAsJava(Extent extent, Object[] arguments) {
        return runAsJava(extent, arguments, 1, () -> {}).isEmpty();
    }

    private List<RuntimeException> runAsJava(
            Extent extent, Object[] arguments, int mostThrows, Runnable afterEachCall) {
        Parameter[] parameters = method.getParameters();
        Object[] row = new Object[parameters.length];
        Map<Integer, Axis> globalIds = new HashMap<>();
        for (int position = 0, next = 0; position < row.length; position++) {
            GlobalId id = parameters[position].getAnnotation(GlobalId.class);
            GridSize size = parameters[position].getAnnotation(GridSize.class);
            if (id != null) {
                globalIds.put(position, id.value());
            } else {
                row[position] = size != null ? (Object) extent.along(size.value()) : arguments[next++];
            }
        }
        List<RuntimeException> thrown = new ArrayList<>();
        for (int n = 0; n < extent.volume() && thrown.size() < mostThrows; n++) {
            Extent point = extent.point(n);
            globalIds.forEach((position, axis) -> row[position] = point.along(axis));
            try {
                Reflection.call(method, null, row);
            } catch (IndexOutOfBoundsException | IllegalArgumentException | ArithmeticException e) {
                thrown.add(e);
            }
            afterEachCall.run();
        }
        return thrown;
    }

    /** Returns the result of a kernel that has one. */
    public Object launchWithArrays(Gpu gpu, Extent extent, Object[] arguments) {
        return launch(gpu, extent, arguments, UnaryOperator.identity());
    }

    /** Uploads the arrays, launches on the buffers, and reads all of them back. */
    public void launchWithBuffers(Gpu gpu, Extent extent, Object[] arguments) {
        launchWithBuffers(gpu, extent, arguments, (position, buffer) -> buffer);
    }

    /** The same on the part of its buffer that is chosen for the argument at each position. */
    public void launchWithBuffers(
            Gpu gpu, Extent extent, Object[] arguments, BiFunction<Integer, GpuBuffer<?>, GpuBuffer<?>> part) {
        Map<Object, GpuBuffer<?>> buffers = new IdentityHashMap<>();
        try {
            Object[] resident = arguments.clone();
            for (int i = 0; i < resident.length; i++) {
                if (Values.isArray(arguments[i]))
                    resident[i] = part.apply(i, buffers.computeIfAbsent(arguments[i], array -> upload(gpu, array)));
            }
            launch(gpu, extent, resident, type -> type.isArray() ? GpuBuffer.class : type);
            gpu.finish();
            buffers.forEach((array, buffer) -> System.arraycopy(buffer.read(), 0, array, 0, Array.getLength(array)));
        } finally {
            buffers.values().forEach(GpuBuffer::close);
        }
    }

    /** Both forms of the launcher leave in the arrays what plain Java does. The arguments are not changed. */
    public void assertMatchesJava(Device device, Extent extent, Object... arguments) {
        Object[] expected = Values.copy(arguments);
        assertThat(runAsJava(extent, expected))
                .as("what %s throws as Java", name())
                .isEmpty();

        Object[] viaArrays = Values.copy(arguments);
        launchWithArrays(device.gpu(), extent, viaArrays);
        assertSame(expected, viaArrays, "with arrays on " + device + " over " + extent);

        Object[] viaBuffers = Values.copy(arguments);
        launchWithBuffers(device.gpu(), extent, viaBuffers);
        assertSame(expected, viaBuffers, "with buffers on " + device + " over " + extent);

        coarsened(device).ifPresent(other -> assertMatchesJava(other, extent, arguments));
    }

    /** Both forms fault at a line where plain Java throws, and the arrays stay as they were. */
    public void assertFaultsLikeJava(Device device, String pattern, Extent extent, Object... arguments) {
        List<RuntimeException> thrown = runAsJava(extent, Values.copy(arguments));
        assertThat(thrown).as("what %s throws as Java", name()).isNotEmpty();
        Set<String> places = PLACES.computeIfAbsent(method, key -> ConcurrentHashMap.newKeySet());
        thrown.forEach(exception -> place(exception).ifPresent(places::add));

        Object[] actual = Values.copy(arguments);
        List<ThrowingCallable> launches = List.of(
                () -> launchWithArrays(device.gpu(), extent, actual),
                () -> launchWithBuffers(device.gpu(), extent, actual));
        for (ThrowingCallable launch : launches) {
            assertThatExceptionOfType(KernelFaultException.class)
                    .as("%s on %s", name(), device)
                    .isThrownBy(launch)
                    .satisfies(fault -> assertThat(fault.getMessage())
                            .contains(name())
                            .containsPattern(pattern)
                            .containsAnyOf(places.toArray(String[]::new)));
            assertSame(arguments, actual, "after its fault on " + device);
        }
        coarsened(device).ifPresent(other -> assertFaultsLikeJava(other, pattern, extent, arguments));
    }

    /** The device on which this kernel would run several invocations in a thread, if it has such a variant. */
    public Optional<Device> coarsened(Device device) {
        if (!device.runsTranslatedCode() || device.mode() != Device.Mode.AS_IT_IS) return Optional.empty();
        Class<?> owner = method.getDeclaringClass();
        String stem = "/" + owner.getName().replace(".", "/").replace("$", "_") + "Gpu." + name();
        boolean hasVariant =
                Stream.of(".x2", ".x4").anyMatch(role -> owner.getResource(stem + role + device.extension()) != null);
        return Optional.of(device.in(Device.Mode.AS_FOR_LARGE_GRIDS)).filter(other -> hasVariant);
    }

    /** The innermost line of the kernel's own class in the stack trace, as a fault's message gives it. */
    private Optional<String> place(Throwable thrown) {
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame ->
                        frame.getClassName().equals(method.getDeclaringClass().getName()))
                .map(frame -> frame.getFileName() + ":" + frame.getLineNumber() + ":")
                .findFirst();
    }

    private void assertSame(Object[] expected, Object[] actual, String how) {
        Values.difference(expected, actual).ifPresent(difference -> {
            List<Object> scalars = Arrays.stream(expected)
                    .filter(value -> !Values.isArray(value))
                    .toList();
            fail("%s%s %s: %s", name(), scalars, how, difference);
        });
    }

    private Object launch(Gpu gpu, Extent extent, Object[] arguments, UnaryOperator<Class<?>> form) {
        List<Class<?>> types = new ArrayList<>(List.of(Grid.class));
        arguments().forEach(parameter -> types.add(form.apply(parameter.getType())));
        Object launcher = Reflection.launcher(method.getDeclaringClass(), gpu);
        Object[] row = Stream.concat(Stream.of(extent.grid()), Arrays.stream(arguments))
                .toArray();
        return Reflection.call(Reflection.method(launcher.getClass(), name(), types), launcher, row);
    }

    private static GpuBuffer<?> upload(Gpu gpu, Object array) {
        Method upload = Arrays.stream(Gpu.class.getMethods())
                .filter(method -> method.getName().equals("upload")
                        && method.getParameterCount() == 1
                        && method.getParameterTypes()[0].isInstance(array))
                .findFirst()
                .orElseThrow();
        return (GpuBuffer<?>) Reflection.call(upload, gpu, new Object[] {array});
    }

    private static boolean isSupplied(Parameter parameter) {
        return Stream.of(
                        GlobalId.class,
                        GridSize.class,
                        LocalId.class,
                        WorkgroupId.class,
                        WorkgroupCount.class,
                        Shared.class)
                .anyMatch(parameter::isAnnotationPresent);
    }
}
