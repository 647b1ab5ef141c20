package dev.kernelsmith.runtime.launch;

import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.format.proof.LaunchProof;
import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Requirement;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.DriverOptions;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Picks the variant for each launch of one kernel on one device, and has it compiled when it is first needed.
 *
 * @param <C> the driver's form of a compiled variant
 */
public final class VariantChoice<C> {
    private static final System.Logger LOG = System.getLogger("dev.kernelsmith");

    private final KernelDescriptor kernel;
    private final BoundArrays arrays;
    private final DeviceInfo device;
    private final VariantRunner<C> runner;
    private final long assumedInvocations;
    private final boolean isEmulated;
    private final @Nullable Autotuner<C> tuner;
    private final @Nullable Prover prover;
    /** By the number of their case. Hashing that would cost each launch, and linking its methods the first. */
    private final List<@Nullable List<Candidate<C>>> candidates =
            new ArrayList<>(Collections.nCopies(Case.COUNT, null));

    /** What decides which variants can run a launch. */
    private record Case(
            boolean distinctArrays, boolean windowed, boolean indirect, boolean shifted, Prover.Verdict verdict) {
        static final int COUNT = 16 * Prover.Verdict.values().length;

        int number() {
            return (distinctArrays ? 1 : 0)
                    | (windowed ? 2 : 0)
                    | (indirect ? 4 : 0)
                    | (shifted ? 8 : 0)
                    | (verdict.ordinal() * 16);
        }
    }

    public VariantChoice(
            KernelDescriptor kernel,
            BoundArrays arrays,
            KernelStatics statics,
            Driver driver,
            DriverOptions options,
            VariantRunner<C> runner) {
        this.kernel = kernel;
        this.arrays = arrays;
        this.runner = runner;
        device = driver.info();
        isEmulated = device.emulates(kernel);
        if (isEmulated) {
            announceEmulation();
        }
        assumedInvocations = options.assumedInvocations();
        LaunchProof proof = isEmulated ? null : kernel.proof(runner.language());
        // The words that a proof reads are in the same places in every variant, and the last has no reciprocals to work
        // out.
        List<Variant> variants = inLanguage();
        prover = proof == null
                ? null
                : new Prover(proof, new LaunchWords(kernel, variants.get(variants.size() - 1), arrays, statics));
        Path cache = options.tuningCache();
        // Trial runs of a kernel that prints would be seen, and each variant combines returned values in its own order.

        tuner = cache != null && kernel.printSites().isEmpty() && kernel.reduction() == null
                ? new Autotuner<>(driver, runner, arrays, new TuningCache(cache))
                : null;
    }

    /** The first variant in the runner's language that suits the launch or, with autotuning, the fastest that can run it. */
    public C choose(Launch launch) {
        Case kind = new Case(
                !launch.isShifted() && arrays.areDistinct(launch),
                launch.window() != null,
                launch.counts() != null,
                launch.isShifted(),
                launch.isShifted() || prover == null ? Prover.Verdict.UNPROVED : prover.judge(launch));
        List<Candidate<C>> able = candidates.get(kind.number());
        if (able == null) {
            able = candidates(kind);
            candidates.set(kind.number(), able);
        }
        for (Candidate<C> candidate : able) {
            if (assumedInvocations > 0 ? candidate.suits(assumedInvocations) : candidate.suits(launch)) {
                boolean tunes = able.size() > 1 && !kind.windowed() && !kind.indirect();
                Candidate<C> chosen = tuner != null && tunes ? tuner.choose(launch, able, candidate) : candidate;
                Trace trace = runner.trace();
                if (trace != null) {
                    trace.runs(chosen.variant());
                }
                return chosen.compiled();
            }
        }
        throw new GpuException("Kernel " + kernel.name() + " has no variant for this launch, which meets only "
                + met(kind) + ". Its variants need "
                + inLanguage().stream().map(Variant::preconditions).toList());
    }

    private void announceEmulation() {
        Requirement first = device.lacks(kernel).get(0);
        LOG.log(
                System.Logger.Level.WARNING,
                "Kernel " + kernel.name() + " is emulated, which is slower: it needs the feature " + first.feature()
                        + " because of " + first.file() + ":" + first.line() + ", but " + device.name()
                        + " does not have it. GpuOptions.withoutEmulation() refuses such kernels.");
    }

    private List<Variant> inLanguage() {
        return kernel.variants().stream()
                .filter(variant -> variant.language().equals(runner.language()) && variant.isEmulated() == isEmulated)
                .toList();
    }

    /** The variants that can run a launch, up to the first that suits a grid of any size. */
    private List<Candidate<C>> candidates(Case launch) {
        Set<String> met = met(launch);
        List<Candidate<C>> able = new ArrayList<>();
        for (Variant variant : inLanguage()) {
            Set<String> needed = variant.preconditions();
            boolean sized = needed.stream().anyMatch(Candidate::isAboutSize);
            if (needed.stream().allMatch(each -> met.contains(each) || Candidate.isAboutSize(each))
                    && variant.isWindowed() == launch.windowed()
                    && variant.isShifted() == launch.shifted()
                    && !(sized && launch.indirect())) {
                able.add(new Candidate<>(variant, () -> runner.compile(variant, launch.indirect())));
                if (!sized) {
                    break;
                }
            }
        }
        return able;
    }

    private Set<String> met(Case launch) {
        Set<String> met = new TreeSet<>(device.features());
        met.addAll(runner.preconditions());
        if (isEmulated) {
            met.add(Preconditions.EMULATED);
        }
        if (launch.distinctArrays()) {
            met.add(Preconditions.DISTINCT_ARRAYS);
        }
        if (launch.windowed()) {
            met.add(Preconditions.WINDOWED);
        }
        if (launch.shifted()) {
            met.add(Preconditions.SHIFTED);
        }
        if (launch.verdict() != Prover.Verdict.UNPROVED) {
            met.add(Preconditions.PROVED);
        }
        if (launch.verdict() == Prover.Verdict.ALIGNED) {
            met.add(Preconditions.ALIGNED);
        }
        return met;
    }
}
