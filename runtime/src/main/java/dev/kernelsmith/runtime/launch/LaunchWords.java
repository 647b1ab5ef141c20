package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.Bindings;
import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.LaunchHeader;
import dev.kernelsmith.format.LaunchSection;
import dev.kernelsmith.format.Parts;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.format.proof.Divisor;
import dev.kernelsmith.format.proof.LaunchProof;
import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.data.ValueLayout;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.Launch;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Lays out the launch words of one variant of a kernel. */
public final class LaunchWords {
    private final BoundArrays arrays;
    private final Bindings bindings;

    /** For each argument that is a scalar. */
    private final @Nullable ValueLayout[] scalars;

    /** All the words, of which those that are the same in every launch are filled in. */
    private final int[] template;

    private final boolean resolvesAliases;
    private final int argumentsStart;
    private final WorkgroupSize tile;
    private final int reductionStart;
    private final int aliasesStart;
    private final int rangesStart;
    private final int windowStart;
    private final int reciprocalsStart;
    private final Divisor[] divisors;

    public LaunchWords(KernelDescriptor kernel, Variant variant, BoundArrays arrays, KernelStatics statics) {
        this.arrays = arrays;
        bindings = new Bindings(arrays.count(), kernel.tables().size());
        scalars = kernel.arguments().stream()
                .map(argument -> argument.type().isArray() ? null : ValueLayout.of(argument.type()))
                .toArray(ValueLayout[]::new);
        resolvesAliases = variant.resolvesAliases();
        LaunchProof proof = variant.isProved() ? kernel.proof(variant.language()) : null;
        divisors = proof == null ? new Divisor[0] : proof.divisors().toArray(new Divisor[0]);
        ToIntFunction<LaunchSection> sizes = section -> switch (section) {
            case ARGUMENTS -> argumentWords(kernel);
            case STATIC_FIELDS, TABLE_LENGTHS, ASSERTIONS ->
                Objects.requireNonNull(statics.words().get(section)).length;
            case REDUCTION -> kernel.reduction() == null ? 0 : Parts.Word.values().length;
            case ALIASES -> variant.resolvesAliases() ? arrays.count() : 0;
            // In PTX each array has an address of its own.
            case RANGES -> variant.isShifted() && variant.language().equals(KernelFormat.WGSL) ? 2 * arrays.count() : 0;
            case WINDOW -> variant.isWindowed() ? 1 : 0;
            case RECIPROCALS -> reciprocalWords();
        };
        argumentsStart = LaunchSection.ARGUMENTS.start(sizes);
        tile = variant.workgroupSize();
        reductionStart = LaunchSection.REDUCTION.start(sizes);
        aliasesStart = LaunchSection.ALIASES.start(sizes);
        rangesStart = LaunchSection.RANGES.start(sizes);
        windowStart = LaunchSection.WINDOW.start(sizes);
        reciprocalsStart = LaunchSection.RECIPROCALS.start(sizes);
        template = new int[LaunchSection.total(sizes)];
        statics.words()
                .forEach((section, words) -> System.arraycopy(words, 0, template, section.start(sizes), words.length));
    }

    public int count() {
        return template.length;
    }

    /**
     * The words of a launch, but for its fault record and first workgroup, which can differ between its slices.
     *
     * @param length at least {@link #count()}. The rest is zeros.
     */
    public int[] of(Launch launch, int length) {
        int[] words = Arrays.copyOf(template, length);
        setGrid(words, launch);
        int next = argumentsStart;
        for (int i = 0; i < scalars.length; i++) {
            if (scalars[i] != null) {
                next = scalars[i].write(launch.argument(i), words, next);
            }
            for (int extent : launch.shape(i)) {
                words[next++] = extent;
            }
        }
        if (launch.kernel().reduction() != null) {
            new TilePlan(launch, tile).write(words, reductionStart);
        }
        for (int i = 0; resolvesAliases && i < arrays.count(); i++) {
            words[aliasesStart + i] = bindings.array(arrays.firstWithSameBuffer(launch, i));
        }
        for (int i = 0, word = rangesStart; word < windowStart; i++) {
            words[word++] = arrays.buffer(launch, i).start();
            words[word++] = arrays.buffer(launch, i).length() - 1;
        }
        Launch.Window window = launch.window();
        if (window != null) {
            words[windowStart] = window.first();
        }
        next = reciprocalsStart;
        for (Divisor divisor : divisors) {
            next = divisor.write(words, next);
        }
        return words;
    }

    /** The words of the dispatch that combines the parts of a result, or null if the launch with these words has only one part. */
    public int @Nullable [] combining(int[] words) {
        if (reductionStart == aliasesStart || words[reductionStart + Parts.Word.GROUPS.index()] == 1) {
            return null;
        }
        int[] second = words.clone();
        second[reductionStart + Parts.Word.COMBINES.index()] = 1;
        return second;
    }

    public static void setGrid(int[] words, Launch launch) {
        words[LaunchHeader.GRID_X.index()] = launch.x();
        words[LaunchHeader.GRID_Y.index()] = launch.y();
        words[LaunchHeader.GRID_Z.index()] = launch.z();
    }

    public static void setFaultRecord(int[] words, int index) {
        words[LaunchHeader.FAULT.index()] = index;
    }

    public static void setFirstWorkgroup(int[] words, Slicer.Slice slice) {
        words[LaunchHeader.FIRST_X.index()] = slice.firstX();
        words[LaunchHeader.FIRST_Y.index()] = slice.firstY();
        words[LaunchHeader.FIRST_Z.index()] = slice.firstZ();
    }

    private int reciprocalWords() {
        int count = 0;
        for (Divisor divisor : divisors) {
            count += divisor.words();
        }
        return count;
    }

    private static int argumentWords(KernelDescriptor kernel) {
        return kernel.arguments().stream()
                .map(Parameter::type)
                .mapToInt(type -> type.isArray()
                        ? ArrayShape.rank(type)
                        : ValueLayout.of(type).words())
                .sum();
    }
}
