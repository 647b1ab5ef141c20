package dev.kernelsmith.standin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.kernelsmith.runtime.cuda.api.Cuda;
import dev.kernelsmith.runtime.cuda.api.CudaException;
import dev.kernelsmith.standin.ptx.Snippet;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.concurrent.CompletableFuture;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StandInTest {
    private static final String INCREMENT = "red.global.add.u32 [%own], 1;";

    private final StandIn cuda =
            new StandIn(Machine.DEFAULT.withDevices(2).withMemoryBytes(4096).withStepLimit(1_000_000));
    private long stream;
    private long host;
    private long device;

    @BeforeEach
    void open() {
        cuda.cuInit();
        cuda.cuCtxPushCurrent(cuda.cuDevicePrimaryCtxRetain(0));
        stream = cuda.cuStreamCreate(Cuda.STREAM_NON_BLOCKING);
        host = cuda.cuMemHostAlloc(64, Cuda.MEMHOSTALLOC_DEVICEMAP);
        device = cuda.cuMemAlloc(16);
    }

    private long function(String body) {
        return cuda.cuModuleGetFunction(cuda.cuModuleLoadDataEx(Snippet.of(body).text()), "kernel_test");
    }

    private void launch(long function, int blocksY, int threads, int shared, long address) {
        cuda.view(host + 48, 16).putLong(host + 56).putLong(address);
        cuda.cuLaunchKernel(function, 1, blocksY, 1, threads, shared, stream, host + 48);
        cuda.view(host + 56, 8).putLong(0);
    }

    private static void assertFails(Status status, String message, ThrowingCallable call) {
        assertThatExceptionOfType(CudaException.class)
                .isThrownBy(call)
                .withMessageContaining(message)
                .satisfies(failure -> assertThat(failure.status()).isEqualTo(status.code()));
    }

    @Test
    void workHappensInOrderAndAfterTheCall() {
        long event = cuda.cuEventCreate(Cuda.EVENT_DISABLE_TIMING);
        cuda.view(host, 4).putInt(-1);
        cuda.controls().hold();
        cuda.cuMemsetD16Async(device, (short) 0x0102, 7, stream);
        launch(function(INCREMENT), 3, 2, 0, device);
        cuda.cuMemcpyDtoDAsync(device + 8, device + 4, 4, stream);
        cuda.cuMemcpyDtoHAsync(host, device + 8, 4, stream);
        cuda.cuEventRecord(event, stream);
        assertThat(cuda.cuEventQuery(event)).isFalse();
        assertThat(cuda.view(host, 4).getInt()).isEqualTo(-1);

        cuda.controls().release();
        while (!cuda.cuEventQuery(event)) Thread.onSpinWait();
        assertThat(cuda.view(host, 4).getInt()).isEqualTo(0x01020105);
        assertThat(cuda.controls().takeProblems()).isEmpty();
    }

    @Test
    void aGraphRunsTheNodesThatItWasInstantiatedWith() {
        long context = cuda.cuDevicePrimaryCtxRetain(0);
        long graph = cuda.cuGraphCreate();
        byte[] parameter = ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putLong(device)
                .array();
        long node = cuda.cuGraphAddMemsetNode(graph, 0, device, 0x0102, 2, 8, context);
        node = cuda.cuGraphAddKernelNode(graph, node, function(INCREMENT), 1, 1, 1, 1, 0, parameter);
        node = cuda.cuGraphAddMemcpyNode(graph, node, device + 8, device, 4, context);
        parameter[0]++;
        long executable = cuda.cuGraphInstantiate(graph);
        cuda.cuGraphAddMemsetNode(graph, node, device, 0, 4, 4, context);
        cuda.cuGraphDestroy(graph);
        cuda.cuGraphLaunch(executable, stream);
        cuda.cuMemcpyDtoHAsync(host, device + 8, 4, stream);
        cuda.cuStreamSynchronize(stream);
        assertThat(cuda.view(host, 4).getInt()).isEqualTo(0x01020103);

        cuda.controls().hold();
        cuda.cuGraphLaunch(executable, stream);
        cuda.cuGraphExecDestroy(executable);
        cuda.controls().release();
        assertFails(Status.LAUNCH_FAILED, "destroyed before", () -> cuda.cuStreamSynchronize(stream));
    }

    @Test
    void aGraphsNodesAreChecked() {
        long context = cuda.cuDevicePrimaryCtxRetain(0);
        long graph = cuda.cuGraphCreate();
        assertFails(Status.INVALID_VALUE, "empty", () -> cuda.cuGraphInstantiate(graph));
        long node = cuda.cuGraphAddMemsetNode(graph, 0, device, 0, 4, 4, context);
        assertFails(
                Status.INVALID_VALUE,
                "does not follow",
                () -> cuda.cuGraphAddMemsetNode(graph, 0, device, 0, 4, 4, context));
        assertFails(
                Status.INVALID_VALUE, "wider", () -> cuda.cuGraphAddMemsetNode(graph, node, device, -1, 1, 4, context));
        assertFails(
                Status.INVALID_VALUE, "stray", () -> cuda.cuGraphAddMemsetNode(graph, node, device, 0, 4, 5, context));
        assertFails(
                Status.INVALID_VALUE,
                "overlap",
                () -> cuda.cuGraphAddMemcpyNode(graph, node, device, device + 2, 4, context));
        assertFails(
                Status.INVALID_CONTEXT,
                "context",
                () -> cuda.cuGraphAddMemcpyNode(graph, node, device, device + 4, 4, 0));
        assertFails(
                Status.INVALID_VALUE,
                "a parameter of 4",
                () -> cuda.cuGraphAddKernelNode(graph, node, function(INCREMENT), 1, 1, 1, 1, 0, new byte[4]));
        assertFails(Status.INVALID_HANDLE, "ExecutableGraph", () -> cuda.cuGraphLaunch(graph, stream));
    }

    @Test
    void anUploadReadsTheHostWhenItsTurnComes() {
        cuda.controls().hold();
        cuda.cuMemcpyHtoDAsync(device, host, 4, stream);
        cuda.cuMemcpyDtoHAsync(host + 4, device, 4, stream);
        cuda.view(host, 4).putInt(77);
        cuda.controls().release();
        cuda.cuStreamSynchronize(stream);
        assertThat(cuda.view(host + 4, 4).getInt()).isEqualTo(77);
    }

    @Test
    void kernelsSeeMappedMemoryAtItsOwnAddress() {
        cuda.view(host, 4).putInt(5);
        launch(function(INCREMENT), 1, 1, 0, cuda.cuMemHostGetDevicePointer(host));
        cuda.cuStreamSynchronize(stream);
        assertThat(cuda.view(host, 4).getInt()).isEqualTo(6);
        assertFails(
                Status.INVALID_VALUE, "not mapped", () -> cuda.cuMemHostGetDevicePointer(cuda.cuMemHostAlloc(4, 0)));
    }

    @Test
    void aStrayAccessIsStickyOnItsDeviceAlone() {
        launch(function(INCREMENT), 1, 5, 0, device);
        assertFails(Status.ILLEGAL_ADDRESS, "Test.java:7", () -> cuda.cuStreamSynchronize(stream));
        assertFails(Status.ILLEGAL_ADDRESS, "offset 16 of device memory", () -> cuda.cuMemAlloc(4));
        assertThat(cuda.controls().takeProblems()).singleElement().asString().contains("A stray global atomic");

        cuda.cuCtxPushCurrent(cuda.cuDevicePrimaryCtxRetain(1));
        assertThat(cuda.cuMemAlloc(4)).isNotZero();
    }

    @Test
    void memoryThatIsFreedTooSoonIsNoticed() {
        cuda.controls().hold();
        cuda.cuMemsetD8Async(device, (byte) 0, 16, stream);
        cuda.cuMemFree(device);
        assertFails(Status.INVALID_HANDLE, "no live DeviceAllocation", () -> cuda.cuMemFree(device));
        cuda.controls().release();
        assertFails(Status.INVALID_VALUE, "has been freed", () -> cuda.cuStreamSynchronize(stream));
    }

    @Test
    void aModuleThatIsUnloadedTooSoonIsNoticed() {
        long module = cuda.cuModuleLoadDataEx(Snippet.of(INCREMENT).text());
        cuda.controls().hold();
        launch(cuda.cuModuleGetFunction(module, "kernel_test"), 1, 1, 0, device);
        cuda.cuModuleUnload(module);
        cuda.controls().release();
        assertFails(Status.LAUNCH_FAILED, "unloaded before", () -> cuda.cuStreamSynchronize(stream));
    }

    @Test
    void anEndlessKernelIsEnded() {
        launch(function("again: bra again;"), 1, 1, 0, device);
        assertFails(Status.LAUNCH_TIMEOUT, "was stopped", () -> cuda.cuStreamSynchronize(stream));
    }

    @Test
    void eachThreadNeedsTheRightContext() {
        CompletableFuture.runAsync(
                        () -> assertFails(Status.INVALID_CONTEXT, "no current context", () -> cuda.cuMemAlloc(4)),
                        task -> new Thread(task).start())
                .join();
        cuda.cuCtxPushCurrent(cuda.cuDevicePrimaryCtxRetain(1));
        assertFails(Status.INVALID_HANDLE, "no live Stream", () -> cuda.cuStreamSynchronize(stream));
        cuda.cuCtxPopCurrent();
        cuda.cuStreamSynchronize(stream);
        cuda.cuCtxPopCurrent();
        assertFails(Status.INVALID_CONTEXT, "no current context", cuda::cuCtxPopCurrent);
        assertThat(cuda.controls().takeProblems()).hasSize(3);
    }

    @Test
    void whatTheLastUserLeavesIsALeak() {
        cuda.cuStreamDestroy(stream);
        cuda.cuMemFreeHost(host);
        assertThat(cuda.held()).containsExactly("a context", "device memory (16 bytes)");
        cuda.cuDevicePrimaryCtxRelease(0);
        assertThat(cuda.held()).isEmpty();
        assertThat(cuda.controls().takeProblems()).singleElement().asString().contains("Leaked", "16 bytes");
        assertFails(Status.INVALID_CONTEXT, "not retained", () -> cuda.cuMemAlloc(4));
    }

    @Test
    void launchesHaveTheLimitsOfACard() {
        long function = function("");
        assertFails(Status.INVALID_VALUE, "a grid", () -> launch(function, 65_536, 1, 0, device));
        assertFails(Status.INVALID_VALUE, "a grid", () -> launch(function, 0, 1, 0, device));
        assertFails(Status.INVALID_VALUE, "a block", () -> launch(function, 1, 1025, 0, device));
        assertFails(Status.INVALID_VALUE, "shared memory", () -> launch(function, 1, 1, 49_153, device));
        int attribute = Cuda.FUNC_MAX_DYNAMIC_SHARED_SIZE_BYTES;
        assertFails(Status.INVALID_VALUE, "shared memory", () -> cuda.cuFuncSetAttribute(function, attribute, 232_449));
        cuda.cuFuncSetAttribute(function, attribute, 232_448);
        launch(function, 1, 1024, 232_448, device);
        cuda.cuStreamSynchronize(stream);

        long module = cuda.cuModuleLoadDataEx(Snippet.of("").text().replace("launch[8]", "launch[4097]"));
        assertFails(Status.INVALID_PTX, "4,096", () -> cuda.cuModuleGetFunction(module, "kernel_test"));
    }

    @Test
    void copiesStayInTheirAllocations() {
        assertFails(Status.INVALID_VALUE, "stray range", () -> cuda.cuMemcpyHtoDAsync(device + 1, host, 16, stream));
        assertFails(Status.INVALID_VALUE, "stray range", () -> cuda.cuMemcpyDtoHAsync(device, host, 4, stream));
        assertFails(Status.INVALID_VALUE, "overlap", () -> cuda.cuMemcpyDtoDAsync(device, device + 4, 8, stream));
        assertFails(Status.INVALID_VALUE, "multiple of 4", () -> cuda.cuMemsetD32Async(device + 2, 0, 1, stream));
    }

    @Test
    void runningOutOfMemoryIsNeitherStickyNorAProblem() {
        assertFails(Status.OUT_OF_MEMORY, "no room", () -> cuda.cuMemAlloc(4096));
        cuda.cuMemFree(device);
        assertThat(cuda.cuMemAlloc(4096) % 256).isZero();
        assertThat(cuda.controls().takeProblems()).isEmpty();
    }

    @Test
    void onlyEventsThatHavePassedGiveATime() {
        long event = cuda.cuEventCreate(0);
        cuda.controls().hold();
        cuda.cuEventRecord(event, stream);
        assertFails(Status.NOT_READY, "not been passed", () -> cuda.cuEventElapsedTime(event, event));
        cuda.controls().release();
        cuda.cuStreamSynchronize(stream);
        assertThat(cuda.cuEventElapsedTime(event, event)).isZero();
    }

    @Test
    void errorsCanBeInjected() {
        cuda.controls().failNext("cuMemAlloc", Status.UNKNOWN);
        assertFails(Status.UNKNOWN, "CUDA_ERROR_UNKNOWN", () -> cuda.cuMemAlloc(4));
        cuda.cuMemAlloc(4);
        assertThat(cuda.controls().calls("cuMemAlloc")).isEqualTo(3);
        cuda.lose(0);
        assertFails(Status.ECC_UNCORRECTABLE, "injected", () -> cuda.cuMemAlloc(4));
    }

    @Test
    void anOldMachineRefusesThePtx() {
        assertRefusesPtx(Machine.DEFAULT.withDriverVersion(10_020), Status.UNSUPPORTED_PTX_VERSION);
        assertRefusesPtx(Machine.DEFAULT.withComputeCapability(70), Status.INVALID_PTX);
        assertFails(Status.NO_DEVICE, "no device", new StandIn(Machine.DEFAULT.withDevices(0))::cuInit);
        assertFails(Status.NOT_INITIALIZED, "cuInit", new StandIn(Machine.DEFAULT)::cuDeviceGetCount);
    }

    private static void assertRefusesPtx(Machine machine, Status status) {
        StandIn old = new StandIn(machine);
        old.cuInit();
        old.cuCtxPushCurrent(old.cuDevicePrimaryCtxRetain(0));
        assertFails(
                status,
                "newer than",
                () -> old.cuModuleLoadDataEx(Snippet.of("").text()));
    }
}
