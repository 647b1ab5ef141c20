package dev.kernelsmith.algorithms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuBuffer;
import dev.kernelsmith.runtime.KernelFaultException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BadCallsTest {
    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void aBadCallIsNamedAndChangesNothing(Gpu gpu) {
        Ints ints = new Ints(gpu);
        GpuBuffer<int[]> three = gpu.upload(new int[] {3, 1, 2});
        GpuBuffer<int[]> none = gpu.upload(new int[0]);
        GpuBuffer<int[]> two = gpu.upload(new int[] {7, 7});
        GpuBuffer<int[]> otherTwo = gpu.upload(new int[] {7, 7});
        GpuBuffer<float[]> floats = gpu.upload(new float[3]);
        assertThatThrownBy(() -> ints.min(none)).hasMessage("values must not be empty");
        assertThatThrownBy(() -> ints.argMax(none)).hasMessage("values must not be empty");
        assertThatThrownBy(() -> ints.histogram(three, none)).hasMessage("counts must not be empty");
        assertThatThrownBy(() -> ints.sum(none, three)).hasMessage("result must have length 1, not 3");
        assertThatThrownBy(() -> ints.dot(three, two)).hasMessage("y must have length 3, not 2");
        assertThatThrownBy(() -> ints.inclusiveScan(none, three)).hasMessage("sums must have length 0, not 3");
        assertThatThrownBy(() -> ints.compact(three, null)).hasMessage("keep is null");
        assertThatThrownBy(() -> ints.gather(three, two, two))
                .hasMessage("result and indices must be different buffers");
        assertThatThrownBy(() -> ints.scatter(three, two, otherTwo)).hasMessage("indices must have length 3, not 2");
        assertThatThrownBy(() -> ints.topK(none, two, otherTwo))
                .hasMessage("greatest has length 2, but there are only 0 values");

        assertThatThrownBy(() -> ints.sort(three, none)).hasMessage("values must have length 3, not 0");
        assertThatThrownBy(() -> ints.sort(three, three)).hasMessage("keys and values must be different buffers");
        assertThatThrownBy(() -> ints.sort(three, gpu.upload(new short[3])))
                .hasMessageStartingWith("values must be ints, longs, floats or doubles");
        assertThatThrownBy(() -> Order.ASCENDING.withKeyBits(0)).hasMessage("A key has 1 to 64 bits, not 0");
        assertThatThrownBy(() -> ints.sort(three, Order.ASCENDING.withKeyBits(33)))
                .hasMessage("An int key has at most 32 bits, not 33");
        assertThatThrownBy(() -> new Floats(gpu).sort(floats, Order.DESCENDING.withKeyBits(8)))
                .hasMessage("withKeyBits is only for keys that are ints or longs");

        assertThatThrownBy(() -> ints.sumByKey(three, three, two, otherTwo))
                .hasMessage("The keys have 3 runs, but runKeys and results have length 2");
        assertThatThrownBy(() -> ints.sumByKey(three, three, two, two))
                .hasMessage("runKeys and results must be different buffers");
        assertThatThrownBy(() -> ints.sumByKey(floats, three, floats, two))
                .hasMessageStartingWith("keys must be ints or longs");

        GpuBuffer<int[]> closed = gpu.upload(new int[3]);
        GpuBuffer<int[]> closedTwo = closed.slice(0, 2);
        closed.close();
        floats.close();
        assertThatThrownBy(() -> ints.sort(three, closed)).hasMessageContaining("closed");
        assertThatThrownBy(() -> ints.sort(three, floats)).hasMessageContaining("closed");
        assertThatThrownBy(() -> ints.histogram(closed, three)).hasMessageContaining("closed");
        assertThatThrownBy(() -> ints.topK(three, two, closedTwo)).hasMessageContaining("closed");
        assertThatThrownBy(() -> ints.sumByKey(otherTwo, otherTwo, two, closedTwo))
                .hasMessageContaining("closed");
        assertThat(three.read()).containsExactly(3, 1, 2);
        assertThat(two.read()).containsExactly(7, 7);
        assertThat(otherTwo.read()).containsExactly(7, 7);
    }

    @ParameterizedTest(autoCloseArguments = false)
    @MethodSource(Cases.DEVICES)
    void dataThatLeadsOutsideABufferIsAFault(Gpu gpu) {
        Ints ints = new Ints(gpu);
        GpuBuffer<int[]> three = gpu.upload(new int[] {3, 1, 2});
        GpuBuffer<int[]> result = gpu.allocate(int[].class, 3);
        ints.gather(three, three, result);
        assertThatThrownBy(gpu::finish).isInstanceOf(KernelFaultException.class);
        ints.scatter(three, three, result);
        assertThatThrownBy(gpu::finish).isInstanceOf(KernelFaultException.class);
        GpuBuffer<int[]> sums = gpu.allocate(int[].class, 2);
        ints.sumByKey(three, three, gpu.allocate(int[].class, 2), sums, gpu.allocate(int[].class, 1));
        assertThatThrownBy(gpu::finish).isInstanceOf(KernelFaultException.class);
        assertThatThrownBy(sums::read).isInstanceOf(KernelFaultException.class);
    }
}
