package dev.kernelsmith.runtime.webgpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuOptions;
import dev.kernelsmith.runtime.TestDevices;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.Workaround;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.BindGroup;
import dev.kernelsmith.runtime.webgpu.api.Buffer;
import dev.kernelsmith.runtime.webgpu.api.ComputePipeline;
import dev.kernelsmith.runtime.webgpu.api.Device;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import dev.kernelsmith.runtime.webgpu.api.Timestamps;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Predicate;

/** Stands between the driver and a real adapter, to count what it does and to make the device slow, small or broken. */
final class Spy {
    private static final Set<Class<?>> OWNED =
            Set.of(Device.class, Buffer.class, BindGroup.class, ComputePipeline.class, Encoder.class, Timestamps.class);

    /** While set, no poll sees any work end. */
    volatile boolean stalled;

    volatile long memoryBytes = Long.MAX_VALUE;
    /** The name of a method that throws, as it does when the device is lost. */
    volatile String failing = "";

    /** Says which calls the device ignores, by their method's name. */
    volatile Predicate<String> ignores = method -> false;

    /** Those to switch on or off in the next device. */
    Map<Workaround, Boolean> workarounds = Map.of();

    private final Set<Handler> live = ConcurrentHashMap.newKeySet();
    private final Map<String, LongAdder> calls = new ConcurrentHashMap<>();
    private final List<Long> submits = new CopyOnWriteArrayList<>();
    private final Queue<Runnable> held = new ConcurrentLinkedQueue<>();
    private long workgroups;

    Gpu open() {
        return open(TestDevices.webGpu());
    }

    Gpu open(GpuOptions options) {
        Adapter adapter = (Adapter) new Handler(TestDevices.adapter(), 0).proxy(Adapter.class);
        DriverOptions own = TestDevices.forDriver(options).with(workarounds);
        Policy usual = Policy.of(adapter.capabilities(), own.timeSliceNanos());
        // As many submits in flight as on a GPU.
        Policy policy = new Policy(
                usual.timeSliceNanos(),
                usual.minSliceWorkgroups(),
                usual.spinNanos(),
                CommandQueue.MAX_BATCHES_IN_FLIGHT,
                usual.callersSubmit(),
                usual.pushConstantBytes(),
                usual.shaderMoveBytes(),
                usual.keptBytes());
        Gpu gpu = TestDevices.over(new WebGpuDriver(adapter, own, policy), options);
        calls.clear();
        submits.clear();
        return gpu;
    }

    long calls(String method) {
        return calls.getOrDefault(method, new LongAdder()).sum();
    }

    /** The workgroups of each submit that had any, since the last call. */
    List<Long> takeSubmits() {
        List<Long> taken = List.copyOf(submits);
        submits.clear();
        return taken;
    }

    int liveObjects() {
        return live.size();
    }

    long storageBytes() {
        return live.stream().mapToLong(handler -> handler.storageBytes).sum();
    }

    private final class Handler implements InvocationHandler {
        private final Object target;
        private final long storageBytes;

        Handler(Object target, long storageBytes) {
            this.target = target;
            this.storageBytes = storageBytes;
        }

        Object proxy(Class<?> type) {
            return Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, this);
        }

        @Override
        public Object invoke(Object proxy, Method method, Object[] given) throws Throwable {
            String name = method.getName();
            Object[] arguments = given == null
                    ? new Object[0]
                    : Arrays.stream(given).map(Spy::unwrap).toArray();
            long bytes = name.equals("createBuffer") && arguments[0] == Buffer.Usage.STORAGE ? (long) arguments[1] : 0;
            if (name.equals(failing) || (bytes > 0 && storageBytes() + bytes > memoryBytes)) {
                throw new GpuException("Refused by the spy");
            }
            if (name.equals("poll") && stalled) {
                return false;
            }
            if (ignores.test(name)) {
                return null;
            }
            count(name, arguments);
            holdCallbacks(arguments);
            Object result;
            try {
                result = method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
            while (name.equals("poll") && !held.isEmpty()) {
                held.remove().run();
            }
            if (!OWNED.contains(method.getReturnType())) {
                return result;
            }
            Handler made = new Handler(result, bytes);
            live.add(made);
            return made.proxy(method.getReturnType());
        }

        /** Keeps callbacks for a poll, since a submit would run them too. */
        private void holdCallbacks(Object[] arguments) {
            if (arguments.length == 1 && arguments[0] instanceof Runnable action) {
                arguments[0] = (Runnable) () -> held.add(action);
            } else if (arguments.length == 1 && arguments[0] instanceof Buffer.MapListener listener) {
                arguments[0] = (Buffer.MapListener) success -> held.add(() -> listener.mapped(success));
            }
        }

        private void count(String name, Object[] arguments) {
            calls.computeIfAbsent(name, key -> new LongAdder()).increment();
            if (name.equals("release") || name.equals("close")) {
                assertThat(live.remove(this)).as("released once").isTrue();
            } else if (name.equals("dispatch")) {
                workgroups += (long) (int) arguments[0] * (int) arguments[1] * (int) arguments[2];
            } else if (name.equals("submit") && workgroups > 0) {
                submits.add(workgroups);
                workgroups = 0;
            }
        }
    }

    private static Object unwrap(Object argument) {
        if (argument instanceof List<?> list) {
            return list.stream().map(Spy::unwrap).toList();
        }
        return argument instanceof Proxy && Proxy.getInvocationHandler(argument) instanceof Handler handler
                ? handler.target
                : argument;
    }
}
