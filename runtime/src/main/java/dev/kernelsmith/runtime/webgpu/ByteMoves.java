package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.Access;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.runtime.descriptor.Draft;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.webgpu.shader.LaunchUniform;
import java.lang.invoke.MethodHandles;
import java.util.List;
import java.util.stream.Stream;

/**
 * The driver's own kernels, for what WebGPU's commands cannot do (fill with a value, copy parts of words) and for large
 * ranges, which those commands move at a fraction of the memory's speed.
 */
final class ByteMoves {
    private static final String LAUNCH_WORDS = LaunchUniform.declare("start", "end", "a", "b");

    /** Each invocation replaces, in one word of the target, the bytes that lie between {@code start} and {@code end}. */
    private static final String BY_WORDS = LAUNCH_WORDS + """
            @group(0) @binding(1) var<storage, read_write> words: array<u32>;
            %s
            @compute @workgroup_size(256)
            fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(num_workgroups) count: vec3<u32>,
                    @builtin(local_invocation_index) lane: u32) {
                let i = (launch.first_x + id.x + id.y * count.x) * 256u + lane;
                if (i >= launch.grid_x) {
                    return;
                }
                let word = launch.start / 4u + i;
                let before = max(launch.start, word * 4u) - word * 4u;
                let after = word * 4u + 4u - min(launch.end, word * 4u + 4u);
                let mask = (0xFFFFFFFFu << (8u * before)) & (0xFFFFFFFFu >> (8u * after));
                var value = new_word(word);
                if (mask != 0xFFFFFFFFu) {
                    value = (value & mask) | (words[word] & ~mask);
                }
                words[word] = value;
            }
            """;

    /** The value, repeated over eight bytes, is in {@code a} and {@code b}. */
    private static final String FILL = """
            fn new_word(word: u32) -> u32 {
                return select(launch.b, launch.a, (word & 1u) == 0u);
            }
            """;

    /** The source's bytes start at {@code a}, and its last word is {@code b}. */
    private static final String COPY = """
            @group(0) @binding(2) var<storage, read> source: array<u32>;
            fn new_word(word: u32) -> u32 {
                // Four more than the offset, which is negative where the range starts inside the first word.
                let at = word * 4u + 4u + launch.a - launch.start;
                let low = source[max(at / 4u, 1u) - 1u];
                let high = source[min(at / 4u, launch.b)];
                let shift = 8u * (at & 3u);
                return (low >> shift) | ((high << (31u - shift)) << 1u);
            }
            """;

    /** Each invocation stores two granules, counted from {@code start} to {@code end}, a workgroup apart. */
    private static final String BY_GRANULES = LAUNCH_WORDS + """
            @group(0) @binding(1) var<storage, read_write> granules: array<vec4<u32>>;
            %s
            @compute @workgroup_size(256)
            fn main(@builtin(workgroup_id) id: vec3<u32>, @builtin(num_workgroups) count: vec3<u32>,
                    @builtin(local_invocation_index) lane: u32) {
                let i = (launch.first_x + id.x + id.y * count.x) * 512u + lane;
                let first = new_granule(min(i, launch.grid_x - 1u));
                let second = new_granule(min(i + 256u, launch.grid_x - 1u));
                if (i < launch.grid_x) {
                    granules[launch.start + i] = first;
                }
                if (i + 256u < launch.grid_x) {
                    granules[launch.start + i + 256u] = second;
                }
            }
            """;

    private static final String FILL_GRANULES = """
            fn new_granule(i: u32) -> vec4<u32> {
                return vec4(launch.a, launch.b, launch.a, launch.b);
            }
            """;

    private static final String COPY_GRANULES = """
            @group(0) @binding(2) var<storage, read> source: array<vec4<u32>>;
            fn new_granule(i: u32) -> vec4<u32> {
                return source[launch.a + i];
            }
            """;

    private static final KernelDescriptor WIDE_FILLER = describe("fill", 512);
    private static final KernelDescriptor WIDE_COPIER = describe("copy", 512, "source");
    private static final KernelDescriptor FILLER = describe("fill", 256);
    private static final KernelDescriptor COPIER = describe("copy", 256, "source");

    private final WebGpuKernel filler;
    private final WebGpuKernel copier;
    private final WebGpuKernel wideFiller;
    private final WebGpuKernel wideCopier;
    private final long wideBytes;

    ByteMoves(Kernels kernels) {
        filler = kernels.builtIn(FILLER, BY_WORDS.formatted(FILL));
        copier = kernels.builtIn(COPIER, BY_WORDS.formatted(COPY));
        wideFiller = kernels.builtIn(WIDE_FILLER, BY_GRANULES.formatted(FILL_GRANULES));
        wideCopier = kernels.builtIn(WIDE_COPIER, BY_GRANULES.formatted(COPY_GRANULES));
        wideBytes = kernels.resources().policy().shaderMoveBytes();
    }

    /** Whether a range is large and of whole granules, with the padding if it reaches that. */
    boolean isWide(GpuArray array, int offset, int length) {
        return array.bytes(length) >= wideBytes && isWholeGranules(array, offset, length);
    }

    /**
     * Zeroes a range of whole words. WebGPU's command ends the compute pass, which costs more than a small launch. So a kernel
     * does it at any size, if the device gains from that and the range is of whole granules.
     */
    CommandPlan clear(GpuArray target, int offset, int length) {
        if (wideBytes < Long.MAX_VALUE && length > 0 && isWholeGranules(target, offset, length)) {
            return wideFiller.plan(overGranules(WIDE_FILLER, target, offset, length, 0, 0, target));
        }
        return CommandPlan.of(
                encoder -> encoder.clear(target.buffer(), target.bytes(offset), target.paddedBytes(offset, length)));
    }

    /** Sets a range to the low bytes of {@code bits}. */
    CommandPlan fill(GpuArray target, int offset, int length, long bits) {
        int width = target.type().bytes() * Byte.SIZE;
        long pattern = bits & (-1L >>> (Long.SIZE - width));
        for (; width < Long.SIZE; width *= 2) {
            pattern |= pattern << width;
        }
        if (isWide(target, offset, length)) {
            return wideFiller.plan(
                    overGranules(WIDE_FILLER, target, offset, length, (int) pattern, (int) (pattern >>> 32), target));
        }
        int start = (int) target.bytes(offset);
        int end = (int) target.bytes(offset + length);
        return filler.plan(over(FILLER, start, end, start, end, (int) pattern, (int) (pattern >>> 32), target));
    }

    /** Copies a range to another buffer. */
    CommandPlan copy(GpuArray source, int sourceOffset, GpuArray target, int targetOffset, int length) {
        if (isWide(source, sourceOffset, length) && isWide(target, targetOffset, length)) {
            int first = (int) (source.bytes(sourceOffset) / Allocations.GRANULE);
            return wideCopier.plan(overGranules(WIDE_COPIER, target, targetOffset, length, first, 0, target, source));
        }
        int start = (int) target.bytes(targetOffset);
        int end = (int) target.bytes(targetOffset + length);
        int from = (int) source.bytes(sourceOffset);
        int lastWord = (int) (source.allocation().bytes() / Integer.BYTES - 1);
        return copier.plan(over(COPIER, start, end, start, end, from, lastWord, target, source));
    }

    private static boolean isWholeGranules(GpuArray array, int offset, int length) {
        return (array.bytes(offset) | array.paddedBytes(offset, length)) % Allocations.GRANULE == 0;
    }

    private static Launch overGranules(
            KernelDescriptor kernel, GpuArray target, int offset, int length, Object... rest) {
        int start = (int) (target.bytes(offset) / Allocations.GRANULE);
        int count = (int) (target.paddedBytes(offset, length) / Allocations.GRANULE);
        return new Launch(
                kernel,
                count,
                1,
                1,
                Stream.concat(Stream.of(start, start + count), Stream.of(rest)).toArray());
    }

    private static Launch over(KernelDescriptor kernel, int start, int end, Object... arguments) {
        return new Launch(kernel, (end - 1) / Integer.BYTES - start / Integer.BYTES + 1, 1, 1, arguments);
    }

    private static KernelDescriptor describe(String name, int itemsPerWorkgroup, String... sources) {
        Draft draft = new Draft(MethodHandles.lookup(), ByteMoves.class, name);
        draft.parameters.add(new Parameter.Id("i", IdKind.GLOBAL_ID, Axis.X));
        for (String scalar : List.of("start", "end", "a", "b")) {
            draft.parameters.add(new Parameter.Scalar(scalar, int.class));
        }
        draft.parameters.add(new Parameter.Array("words", int[].class, Access.READ_WRITE));
        for (String source : sources) {
            draft.parameters.add(new Parameter.Array(source, int[].class, Access.READ));
        }
        draft.addVariant(name, itemsPerWorkgroup, 1, 1, Preconditions.DISTINCT_ARRAYS);
        return new KernelDescriptor(draft);
    }
}
