package dev.kernelsmith.runtime;

import dev.kernelsmith.runtime.call.GridSpec;
import dev.kernelsmith.runtime.call.KernelSignature;
import dev.kernelsmith.runtime.call.Launches;
import dev.kernelsmith.runtime.call.ResultBuffers;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.discovery.AdapterChoice;
import dev.kernelsmith.runtime.discovery.DeviceKind;
import dev.kernelsmith.runtime.discovery.DeviceRequest;
import dev.kernelsmith.runtime.discovery.Devices;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.session.Buffers;
import dev.kernelsmith.runtime.session.Capture;
import dev.kernelsmith.runtime.session.Deadline;
import dev.kernelsmith.runtime.session.RecordHandle;
import dev.kernelsmith.runtime.session.Session;
import java.lang.reflect.Array;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * An open device, on which generated launchers run kernels.
 *
 * <pre>{@code
 * try (Gpu gpu = Gpu.open()) {
 *     new BlasGpu(gpu).saxpy(Grid.of(n), 2f, x, y);
 * }
 * }</pre>
 *
 * <p>Any number of threads may share one {@code Gpu}. Everything asked of it happens as if one after another, in the
 * order of the calls. A launch with {@link GpuBuffer}s is queued and starts without a further call.
 *
 * <p>Making a buffer throws a {@link GpuException} if it is larger than {@link GpuInfo#maxBufferBytes()} or the device is
 * out of memory. Once the {@code Gpu} is closed, whatever needs the device throws {@link IllegalStateException}.
 *
 * <p>A wait that is interrupted, or lasts longer than {@link GpuOptions#withTimeout}, ends in a {@link GpuException}
 * whose cause says which. The queued work goes on, and the {@code Gpu} stays usable. The JVM and checked devices
 * stop the work that nothing can wait for any more: a launch with arrays that was given up, and all that a {@link
 * #close()} which was given up leaves unfinished.
 */
public final class Gpu implements AutoCloseable {
    private final Session session;
    private final Buffers buffers;
    private final Launches launches;
    private final ResultBuffers results;
    private final GpuInfo info;
    /** What the no-op device has been given, which is also its lock. */
    private final List<RecordedLaunch> recorded = new ArrayList<>();

    private Gpu(Devices.Opened opened, GpuOptions options) {
        DeviceInfo limited = opened.driver().info().withBuffersUpTo(options.maxBufferBytes());
        session = new Session(opened.driver(), limited, options.timeoutNanos());
        buffers = new Buffers(session);
        launches = new Launches(session, buffers);
        results = new ResultBuffers(buffers);
        info = new GpuInfo(opened.kind(), limited, opened.adapter());
    }

    /**
     * Opens the best real GPU. With none it takes the JVM device and logs one warning that says why. The system
     * property {@code kernelsmith.device} ({@code gpu}, {@code software}, {@code jvm}, {@code checked} or {@code no-op})
     * makes it take that kind.
     *
     * @throws GpuException if the kind of device that was asked for is not there
     */
    public static Gpu open() {
        return open(GpuOptions.defaults());
    }

    /**
     * Opens a device as {@link #open()} does. A kind of device in the options wins over the system property.
     *
     * @throws GpuException if the kind of device that was asked for is not there
     */
    public static Gpu open(GpuOptions options) {
        Objects.requireNonNull(options, "options is null");
        return new Gpu(Devices.open(options.request(), options.forDriver()), options);
    }

    /**
     * {@return the machine's CUDA devices and WebGPU adapters, best first} A GPU appears once for each back end that reaches it. To open
     * one, give it to {@link GpuOptions#withAdapter}; any number may be open at once.
     *
     * @throws GpuException if the WebGPU library cannot be loaded, and CUDA has no device
     */
    public static List<GpuInfo> adapters() {
        return new AdapterChoice(DeviceRequest.ANY)
                .all().stream().map(GpuInfo::of).toList();
    }

    static Gpu withDriver(Driver driver, GpuOptions options) {
        DeviceKind kind = Objects.requireNonNullElse(options.request().kind(), DeviceKind.JVM);
        return new Gpu(new Devices.Opened(kind, driver, null), options);
    }

    /** {@return what the device is and can do} */
    public GpuInfo info() {
        return info;
    }

    /** {@return a buffer that holds a copy of the array} */
    public GpuBuffer<boolean[]> upload(boolean[] array) {
        return new GpuBuffer<>(boolean[].class, buffers.upload(array));
    }

    /** {@return a buffer that holds a copy of the array} */
    public GpuBuffer<byte[]> upload(byte[] array) {
        return new GpuBuffer<>(byte[].class, buffers.upload(array));
    }

    /** {@return a buffer that holds a copy of the array} */
    public GpuBuffer<short[]> upload(short[] array) {
        return new GpuBuffer<>(short[].class, buffers.upload(array));
    }

    /** {@return a buffer that holds a copy of the array} */
    public GpuBuffer<char[]> upload(char[] array) {
        return new GpuBuffer<>(char[].class, buffers.upload(array));
    }

    /** {@return a buffer that holds a copy of the array} */
    public GpuBuffer<int[]> upload(int[] array) {
        return new GpuBuffer<>(int[].class, buffers.upload(array));
    }

    /** {@return a buffer that holds a copy of the array} */
    public GpuBuffer<long[]> upload(long[] array) {
        return new GpuBuffer<>(long[].class, buffers.upload(array));
    }

    /** {@return a buffer that holds a copy of the array} */
    public GpuBuffer<float[]> upload(float[] array) {
        return new GpuBuffer<>(float[].class, buffers.upload(array));
    }

    /** {@return a buffer that holds a copy of the array} */
    public GpuBuffer<double[]> upload(double[] array) {
        return new GpuBuffer<>(double[].class, buffers.upload(array));
    }

    /**
     * {@return a buffer that holds a copy of the array}
     *
     * @param array records or enums, none of them null, or a rectangular array of several dimensions
     * @throws IllegalArgumentException if the array is ragged, or a device cannot hold its elements
     */
    @SuppressWarnings("unchecked") // An array's class is that of its own type.
    public <T> GpuBuffer<T[]> upload(T[] array) {
        Class<T[]> arrayType =
                (Class<T[]>) Objects.requireNonNull(array, "array is null").getClass();
        return new GpuBuffer<>(arrayType, buffers.upload(array));
    }

    /**
     * {@return a buffer that holds a copy of a record of arrays} An array that is in several of its components is
     * uploaded once, and stays one array.
     *
     * @param record one that holds an array. Its other components may be primitives, enums, records of those, and
     *     further records of arrays.
     * @throws IllegalArgumentException if it holds no array, or something that a device cannot hold
     * @throws NullPointerException if a component is null
     */
    @SuppressWarnings("unchecked") // A record's class is final.
    public <R extends Record> GpuBuffer<R> upload(R record) {
        Class<R> type =
                (Class<R>) Objects.requireNonNull(record, "record is null").getClass();
        return new GpuBuffer<>(type, RecordHandle.upload(buffers, record));
    }

    /**
     * {@return a buffer of a record of arrays that shares the elements of these buffers} Nothing is copied, and the
     * record's constructor does not run. Like a slice, it need not be closed, and closing it leaves the buffers open.
     *
     * <pre>{@code
     * GpuBuffer<Csr> a = gpu.compose(Csr.class, rowStart, column, value);
     * }</pre>
     *
     * @param components one for each of the record's, in order: a buffer or slice for an array, a buffer for a record of
     *     arrays, and for any other a value that Java would assign to it
     * @throws IllegalArgumentException if they do not fit the record, or a buffer belongs to another {@code Gpu}
     * @throws IllegalStateException if a buffer is closed
     */
    public <R extends Record> GpuBuffer<R> compose(Class<R> type, Object... components) {
        Objects.requireNonNull(type, "type is null");
        Objects.requireNonNull(components, "components is null");
        return new GpuBuffer<>(type, RecordHandle.compose(buffers, type, withHandles(components)));
    }

    /**
     * Makes a buffer of zeros. An enum's zero is its first constant, and a record's has zeros in all components.
     *
     * @param arrayType an array type of primitives, records or enums, such as {@code float[].class}
     * @param shape one length for each dimension of that type
     * @throws IllegalArgumentException if a device cannot hold the type, or the shape does not fit it
     */
    public <A> GpuBuffer<A> allocate(Class<A> arrayType, int... shape) {
        Objects.requireNonNull(arrayType, "arrayType is null");
        Objects.requireNonNull(shape, "shape is null");
        return new GpuBuffer<>(arrayType, buffers.allocate(ArrayShape.of(arrayType, shape)));
    }

    /**
     * Runs {@code calls} once, and records what they queue instead of queueing it: launches with buffers, copies, fills, and
     * launches of other graphs. Each is checked as usual. Only this thread's calls are recorded, and other threads go on as
     * ever. If {@code calls} throws, so does this, and nothing has been queued.
     *
     * <p>A buffer that is allocated in {@code calls} must be closed there. The graph keeps its memory, and each launch finds
     * it as zeros.
     *
     * @return a graph that makes those calls at each launch
     * @throws IllegalStateException if a call waits for the device, asks for a future, uploads, writes from the host, begins
     *     another capture or uses another {@code Gpu}; or if at the end a new buffer is open, or another that was used is closed
     */
    public GpuGraph capture(Runnable calls) {
        return new GpuGraph(Capture.of(session, Objects.requireNonNull(calls, "calls is null")));
    }

    /**
     * Waits for everything asked so far.
     *
     * @throws KernelFaultException for the faults of this thread's launches that nothing has thrown yet. It is the
     *     first of them, with the others as suppressed exceptions.
     */
    public void finish() {
        Deadline deadline = session.deadline();
        if (!session.finish(deadline)) {
            throw deadline.expired();
        }
    }

    /**
     * Does what {@link #finish()} does, but waits for no longer than {@code timeout}.
     *
     * @return whether everything has ended. Faults are thrown only if it has.
     */
    public boolean finish(Duration timeout) {
        return session.finish(Deadline.after(Deadline.nanosOf(timeout)));
    }

    /**
     * Does what {@link #finish()} does if that needs no waiting.
     *
     * @return whether everything has ended
     */
    public boolean poll() {
        return finish(Duration.ZERO);
    }

    /**
     * {@return a future that completes when everything asked so far has ended} It fails with what {@link #finish()}
     * would have thrown on this thread. The call waits while too many earlier futures, or their callbacks, are unfinished.
     */
    public CompletableFuture<Void> finishAsync() {
        return session.finishAsync();
    }

    /** {@return a profiler of the commands from now on} While one is open, each launch costs a little more. */
    public Profiler profile() {
        session.enterOrCapture(session.deadline(), 0);
        try {
            return new Profiler(session, info.toString());
        } finally {
            session.leave();
        }
    }

    /**
     * {@return the launches that the no-op device has been given since the last call, in order} It may be closed.
     *
     * @throws IllegalStateException if the device is not {@link GpuOptions.Device#NO_OP}
     */
    public List<RecordedLaunch> takeRecordedLaunches() {
        if (info.device() != GpuOptions.Device.NO_OP) {
            throw new IllegalStateException("Only the device NO_OP records launches, and this Gpu is " + info.name());
        }
        synchronized (recorded) {
            List<RecordedLaunch> taken = List.copyOf(recorded);
            recorded.clear();
            return taken;
        }
    }

    /**
     * Waits for everything asked so far, then frees the device and all its buffers. A second call does nothing.
     *
     * @throws KernelFaultException for the faults of any thread that nothing has thrown yet
     */
    @Override
    public void close() {
        session.close();
    }

    @Override
    public String toString() {
        return "Gpu[" + info + "]";
    }

    void launch(KernelSignature signature, Grid grid, Object[] arguments, boolean asBuffers) {
        signature.checkQueued(specOf(signature, grid));
        launch(signature, grid, arguments, null, asBuffers);
    }

    /** Launches a kernel that returns a value, and waits for that. */
    Object reduce(KernelSignature signature, Grid grid, Object[] arguments, boolean asBuffers) {
        Object result = Array.newInstance(signature.resultType(), 1);
        if (asBuffers) {
            results.fetch(result, buffer -> launch(signature, grid, arguments, buffer, true));
        } else {
            launch(signature, grid, arguments, result, false);
            if (info.device() == GpuOptions.Device.NO_OP) {
                // Nothing has run, and a buffer of zeros gives a record as well as a number.
                results.fetch(result, buffer -> {});
            }
        }
        return Array.get(result, 0);
    }

    /** @param awaited the array or buffer for a result that the call waits for */
    private void launch(
            KernelSignature signature, Grid grid, Object[] arguments, @Nullable Object awaited, boolean asBuffers) {
        GridSpec spec = specOf(signature, grid);
        Object[] given = withHandles(arguments);
        if (awaited != null) {
            given = Arrays.copyOf(given, arguments.length + 1);
            given[arguments.length] = awaited;
        }
        Object[] values = signature.withoutRecords(given, asBuffers);
        if (info.device() == GpuOptions.Device.NO_OP) {
            launches.check(signature, spec, values, asBuffers, () -> {
                synchronized (recorded) {
                    recorded.add(new RecordedLaunch(signature.kernel(), grid, arguments));
                }
            });
        } else if (asBuffers) {
            launches.launchWithBuffers(signature, awaited == null ? spec : launches.known(signature, spec), values);
        } else {
            launches.launchWithArrays(signature, spec, values);
        }
    }

    private static GridSpec specOf(KernelSignature signature, Grid grid) {
        return Objects.requireNonNull(
                        grid, () -> "The grid of kernel " + signature.kernel().name() + " is null")
                .spec();
    }

    private static Object[] withHandles(Object[] arguments) {
        Object[] values = new Object[arguments.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = arguments[i] instanceof GpuBuffer<?> buffer ? buffer.anyHandle() : arguments[i];
        }
        return values;
    }
}
