package dev.kernelsmith.standin;

import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.standin.memory.AddressSpace;
import dev.kernelsmith.standin.ptx.code.Size;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** CUDA's driver API on the interpreter. {@link StandIns} puts one in the place of the native library. */
public final class StandIn implements Cuda {
    private final Machine machine;
    private final Controls controls = new Controls();
    private final AddressSpace host = new AddressSpace(0);
    private final List<Card> cards;

    @SuppressWarnings("ThreadLocalUsage") // Each stand-in is a library of its own.
    private final ThreadLocal<Deque<Card>> current = ThreadLocal.withInitial(ArrayDeque::new);

    private volatile boolean isInitialised;

    public StandIn(Machine machine) {
        this.machine = machine;
        cards = IntStream.range(0, machine.devices())
                .mapToObj(ordinal -> new Card(ordinal, machine, controls))
                .toList();
    }

    public Controls controls() {
        return controls;
    }

    /** Gives a device a sticky error, as if its hardware had failed. */
    public void lose(int device) {
        cards.get(device).kill(Refusal.mishap(Status.ECC_UNCORRECTABLE, "injected by a test"));
    }

    public boolean hasStickyError() {
        return cards.stream().anyMatch(Card::isDead);
    }

    /** All that has been retained, created or allocated, and not yet given back. */
    public List<String> held() {
        return cards.stream().flatMap(card -> card.held().stream()).toList();
    }

    /** The height of the calling thread's stack of contexts. */
    public int contextsPushed() {
        return current.get().size();
    }

    @Override
    public ByteBuffer view(long hostAddress, int bytes) {
        return controls.call("view", new Range(host, hostAddress, bytes)::bytes);
    }

    @Override
    public void cuInit() {
        isInitialised = controls.call("cuInit", () -> {
            if (cards.isEmpty()) throw Refusal.mishap(Status.NO_DEVICE, "no device is visible");
            return true;
        });
    }

    @Override
    public int cuDriverGetVersion() {
        return controls.call("cuDriverGetVersion", machine::driverVersion);
    }

    @Override
    public int cuDeviceGetCount() {
        return onDevice("cuDeviceGetCount", 0, card -> cards.size());
    }

    @Override
    public int cuDeviceGet(int ordinal) {
        return onDevice("cuDeviceGet", ordinal, card -> ordinal);
    }

    @Override
    public String cuDeviceGetName(int device) {
        return onDevice("cuDeviceGetName", device, card -> "NVIDIA stand-in " + device);
    }

    @Override
    public UUID cuDeviceGetUuid(int device) {
        return onDevice("cuDeviceGetUuid", device, card -> new UUID(0x0123456789ABCDEFL, 0xFEDCBA9876540000L + device));
    }

    @Override
    public long cuDeviceTotalMem(int device) {
        return onDevice("cuDeviceTotalMem", device, card -> machine.memoryBytes());
    }

    @Override
    public int cuDeviceGetAttribute(Attribute attribute, int device) {
        return onDevice("cuDeviceGetAttribute", device, card -> switch (attribute) {
            case MAX_THREADS_PER_BLOCK -> Machine.THREADS_IN_A_BLOCK;

            case KERNEL_EXEC_TIMEOUT, INTEGRATED -> 0;
            case COMPUTE_CAPABILITY_MAJOR -> machine.computeCapability() / 10;
            case COMPUTE_CAPABILITY_MINOR -> machine.computeCapability() % 10;
            case MAX_SHARED_MEMORY_PER_BLOCK_OPTIN -> machine.sharedBytes();
        });
    }

    @Override
    public long cuDevicePrimaryCtxRetain(int device) {
        return onDevice("cuDevicePrimaryCtxRetain", device, card -> {
            card.retain();
            return card.context;
        });
    }

    @Override
    public void cuDevicePrimaryCtxRelease(int device) {
        onDevice("cuDevicePrimaryCtxRelease", device, returningNothing(Card::release));
    }

    @Override
    public void cuCtxPushCurrent(long context) {
        controls.call("cuCtxPushCurrent", () -> {
            Card card = cards.stream()
                    .filter(candidate -> candidate.context == context)
                    .findFirst()
                    .orElseThrow(() -> Refusal.misuse(Status.INVALID_CONTEXT, "there is no such context"));
            card.requireRetained();
            return current.get().offerFirst(card);
        });
    }

    @Override
    public void cuCtxPopCurrent() {
        controls.call("cuCtxPopCurrent", () -> current.get().remove(currentCard()));
    }

    @Override
    public long cuStreamCreate(int flags) {
        return get("cuStreamCreate", card -> card.add(Stream.start(card)));
    }

    @Override
    public void cuStreamSynchronize(long stream) {
        run("cuStreamSynchronize", card -> {
            card.get(Stream.class, stream).finish();
            card.requireAlive();
        });
    }

    @Override
    public void cuStreamDestroy(long stream) {
        run("cuStreamDestroy", card -> card.destroy(Stream.class, stream));
    }

    @Override
    public long cuEventCreate(int flags) {
        return get("cuEventCreate", card -> card.add(new Event((flags & EVENT_DISABLE_TIMING) == 0)));
    }

    @Override
    public void cuEventRecord(long event, long stream) {
        runOn(stream, "cuEventRecord", card -> card.get(Event.class, event).record(card.get(Stream.class, stream)));
    }

    @Override
    public boolean cuEventQuery(long event) {
        return get(() -> ownerOf(event), "cuEventQuery", card -> {
            boolean hasPassed = card.get(Event.class, event).hasPassed();
            card.requireAlive();
            return hasPassed;
        });
    }

    @Override
    public float cuEventElapsedTime(long start, long end) {
        return get(
                "cuEventElapsedTime",
                card -> (card.get(Event.class, end).nanos()
                                - card.get(Event.class, start).nanos())
                        / 1e6f);
    }

    @Override
    public void cuEventDestroy(long event) {
        run("cuEventDestroy", card -> card.destroy(Event.class, event));
    }

    @Override
    public long cuMemAlloc(long bytes) {
        return get("cuMemAlloc", card -> {
            DeviceAllocation allocation = DeviceAllocation.of(card, bytes);
            return card.add(allocation.region().base(), allocation);
        });
    }

    @Override
    public void cuMemFree(long deviceAddress) {
        run("cuMemFree", card -> card.destroy(DeviceAllocation.class, deviceAddress));
    }

    @Override
    public long cuMemHostAlloc(int bytes, int flags) {
        return get("cuMemHostAlloc", card -> {
            HostAllocation allocation = HostAllocation.of(host, card, bytes, (flags & MEMHOSTALLOC_DEVICEMAP) != 0);
            return card.add(allocation.region().base(), allocation);
        });
    }

    @Override
    public long cuMemHostGetDevicePointer(long hostAddress) {
        return get(
                "cuMemHostGetDevicePointer",
                card -> card.get(HostAllocation.class, hostAddress).devicePointer());
    }

    @Override
    public void cuMemFreeHost(long hostAddress) {
        run("cuMemFreeHost", card -> card.destroy(HostAllocation.class, hostAddress));
    }

    @Override
    public void cuMemcpyHtoDAsync(long deviceTarget, long hostSource, long bytes, long stream) {
        run(
                "cuMemcpyHtoDAsync",
                card -> card.get(Stream.class, stream)
                        .add(new Range(card.memory, deviceTarget, bytes).copyFrom(new Range(host, hostSource, bytes))));
    }

    @Override
    public void cuMemcpyDtoHAsync(long hostTarget, long deviceSource, long bytes, long stream) {
        run(
                "cuMemcpyDtoHAsync",
                card -> card.get(Stream.class, stream)
                        .add(new Range(host, hostTarget, bytes).copyFrom(new Range(card.memory, deviceSource, bytes))));
    }

    @Override
    public void cuMemcpyDtoDAsync(long deviceTarget, long deviceSource, long bytes, long stream) {
        run(
                "cuMemcpyDtoDAsync",
                card -> card.get(Stream.class, stream)
                        .add(new Range(card.memory, deviceTarget, bytes)
                                .copyFrom(new Range(card.memory, deviceSource, bytes))));
    }

    @Override
    public void cuMemsetD8Async(long deviceTarget, byte value, long count, long stream) {
        fill("cuMemsetD8Async", deviceTarget, value, 1, count, stream);
    }

    @Override
    public void cuMemsetD16Async(long deviceTarget, short value, long count, long stream) {
        fill("cuMemsetD16Async", deviceTarget, value, 2, count, stream);
    }

    @Override
    public void cuMemsetD32Async(long deviceTarget, int value, long count, long stream) {
        fill("cuMemsetD32Async", deviceTarget, value, 4, count, stream);
    }

    @Override
    public long cuModuleLoadDataEx(String ptx) {
        return get("cuModuleLoadDataEx", card -> card.add(LoadedModule.of(card, ptx)));
    }

    @Override
    public long cuModuleGetFunction(long module, String name) {
        return get(
                "cuModuleGetFunction",
                card -> card.get(LoadedModule.class, module).function(name));
    }

    @Override
    public long cuModuleGetGlobal(long module, String name) {
        return get(
                "cuModuleGetGlobal",
                card -> card.get(LoadedModule.class, module).variable(name));
    }

    @Override
    public void cuModuleUnload(long module) {
        run("cuModuleUnload", card -> card.destroy(LoadedModule.class, module));
    }

    @Override
    public void cuFuncSetAttribute(long function, int attribute, int value) {
        run("cuFuncSetAttribute", card -> {
            Refusal.requireValue(attribute == FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES, "the attribute " + attribute);
            card.get(EntryPoint.class, function).allowDynamicShared(value);
        });
    }

    @Override
    public void cuLaunchKernel(
            long function,
            int blocksX,
            int blocksY,
            int blocksZ,
            int threads,
            int dynamicSharedBytes,
            long stream,
            long kernelParams) {
        runOn(stream, "cuLaunchKernel", card -> {
            EntryPoint entry = card.get(EntryPoint.class, function);
            byte[] parameter = new byte[entry.parameterBytes()];
            long address = new Range(host, kernelParams, Long.BYTES).bytes().getLong();
            new Range(host, address, parameter.length).bytes().get(parameter);
            Size grid = new Size(blocksX, blocksY, blocksZ);
            card.get(Stream.class, stream).add(entry.launch(grid, threads, dynamicSharedBytes, parameter));
        });
    }

    @Override
    public long cuGraphCreate() {
        return get("cuGraphCreate", card -> card.add(new GraphDraft()));
    }

    @Override
    public long cuGraphAddKernelNode(
            long graph,
            long after,
            long function,
            int blocksX,
            int blocksY,
            int blocksZ,
            int threads,
            int dynamicSharedBytes,
            byte[] parameter) {
        return get("cuGraphAddKernelNode", card -> {
            EntryPoint entry = card.get(EntryPoint.class, function);
            Refusal.requireValue(
                    parameter.length == entry.parameterBytes(),
                    "a parameter of " + parameter.length + " bytes, where the function takes "
                            + entry.parameterBytes());
            Size grid = new Size(blocksX, blocksY, blocksZ);
            return card.get(GraphDraft.class, graph)
                    .add(after, entry.launch(grid, threads, dynamicSharedBytes, parameter.clone()));
        });
    }

    @Override
    public long cuGraphAddMemcpyNode(
            long graph, long after, long deviceTarget, long deviceSource, long bytes, long context) {
        return get("cuGraphAddMemcpyNode", card -> {
            requireContext(card, context);
            Runnable copy =
                    new Range(card.memory, deviceTarget, bytes).copyFrom(new Range(card.memory, deviceSource, bytes));
            return card.get(GraphDraft.class, graph).add(after, copy);
        });
    }

    @Override
    public long cuGraphAddMemsetNode(
            long graph, long after, long deviceTarget, int value, int valueBytes, long count, long context) {
        return get("cuGraphAddMemsetNode", card -> {
            requireContext(card, context);
            Refusal.requireValue(
                    valueBytes == 1 || valueBytes == 2 || valueBytes == 4, "elements of " + valueBytes + " bytes");
            Refusal.requireValue(
                    Integer.toUnsignedLong(value) >> (Byte.SIZE * valueBytes) == 0,
                    "the value is wider than an element");
            Runnable fill = new Range(card.memory, deviceTarget, count * valueBytes).fill(value, valueBytes);
            return card.get(GraphDraft.class, graph).add(after, fill);
        });
    }

    @Override
    public long cuGraphInstantiate(long graph) {
        return get(
                "cuGraphInstantiate",
                card -> card.add(card.get(GraphDraft.class, graph).instantiate()));
    }

    @Override
    public void cuGraphDestroy(long graph) {
        run("cuGraphDestroy", card -> card.destroy(GraphDraft.class, graph));
    }

    @Override
    public void cuGraphLaunch(long executable, long stream) {
        run(
                "cuGraphLaunch",
                card -> card.get(ExecutableGraph.class, executable).launch(card.get(Stream.class, stream)));
    }

    @Override
    public void cuGraphExecDestroy(long executable) {
        run("cuGraphExecDestroy", card -> card.destroy(ExecutableGraph.class, executable));
    }

    private static void requireContext(Card card, long context) {
        if (context != card.context)
            throw Refusal.misuse(Status.INVALID_CONTEXT, "the node's context is not the current one");
    }

    private void fill(String function, long target, int value, int width, long count, long stream) {
        run(
                function,
                card -> card.get(Stream.class, stream)
                        .add(new Range(card.memory, target, count * width).fill(value, width)));
    }

    private <T> T onDevice(String function, int device, Function<Card, T> body) {
        return controls.call(function, () -> {
            if (!isInitialised) throw Refusal.misuse(Status.NOT_INITIALIZED, "cuInit has not been called");
            if (device < 0 || device >= cards.size()) throw Refusal.misuse(Status.INVALID_DEVICE, "device " + device);
            return body.apply(cards.get(device));
        });
    }

    private <T> T get(String function, Function<Card, T> body) {
        return get(this::currentCard, function, body);
    }

    private <T> T get(Supplier<Card> context, String function, Function<Card, T> body) {
        return controls.call(function, () -> {
            Card card = context.get();
            card.requireRetained();
            card.requireAlive();
            return body.apply(card);
        });
    }

    private void run(String function, Consumer<Card> body) {
        get(function, returningNothing(body));
    }

    /** NVIDIA's recent drivers take the context of a few calls from their stream or event. */
    private void runOn(long handle, String function, Consumer<Card> body) {
        get(() -> ownerOf(handle), function, returningNothing(body));
    }

    private Card ownerOf(long handle) {
        return cards.stream().filter(card -> card.owns(handle)).findFirst().orElseGet(this::currentCard);
    }

    private Card currentCard() {
        Card card = current.get().peekFirst();
        if (card == null) throw Refusal.misuse(Status.INVALID_CONTEXT, "the thread has no current context");
        return card;
    }

    private static Function<Card, Card> returningNothing(Consumer<Card> body) {
        return card -> {
            body.accept(card);
            return card;
        };
    }
}
