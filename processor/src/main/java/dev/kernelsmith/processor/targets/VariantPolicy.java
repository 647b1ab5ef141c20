package dev.kernelsmith.processor.targets;

import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.Preconditions;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import dev.kernelsmith.processor.lower.LocalStorage;
import dev.kernelsmith.processor.optimise.analysis.Gathers;
import dev.kernelsmith.processor.optimise.coarsen.Coarsening;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The variants that suit grids of different sizes on a large GPU, whatever the language. */
public final class VariantPolicy {
    static final String LARGE = "large";
    static final String SMALL = "small";

    /** With fewer threads than this, a large GPU has too little to do while it waits for memory. */
    private static final int FEWEST_THREADS = 1 << 16;

    /** A kernel that only streams memory gains nothing until the grid fills the GPU many times. */
    private static final int FEWEST_STREAMING_THREADS = 1 << 18;

    /** Below this, workgroups of the usual size are too few to spread a long-running kernel evenly over a large GPU. */
    private static final int FEWEST_FOR_USUAL_WORKGROUPS = 1 << 18;

    private static final int SMALL_WORKGROUP = 64;

    /**
     * Neighbouring invocations tend to gather from neighbouring places, and only those of one workgroup share a cache. A
     * still larger workgroup would leave more of the GPU idle behind one long loop.
     */
    private static final WorkgroupSize LARGE_WORKGROUP = new WorkgroupSize(Preconditions.LARGE_WORKGROUP, 1, 1);

    private static final int FEWEST_FOR_LARGE_WORKGROUPS = 3 << 17;

    /** A longer kernel may need more registers than each thread of a large workgroup can have. */
    private static final int LONGEST_FOR_LARGE_WORKGROUPS = 500;

    /** Each item has local arrays of its own, and more of them would no longer fit the cache. */
    private static final int MOST_LOCAL_BYTES_WHEN_COARSE = 2_048;

    private static final int LONGEST_FOR_EIGHT_ITEMS = 60;

    private final VariantFactory factory;
    private final TranslatedKernel kernel;
    private final VariantPlan usual;
    private final Function<VariantPlan, List<VariantCode>> forms;

    /** Most launches pass the next proof, so these do with fewer variants. */
    private final boolean isFallback;

    /** @param forms gives the target's variants for a plan, the fastest first */
    public VariantPolicy(VariantFactory factory, VariantPlan usual, Function<VariantPlan, List<VariantCode>> forms) {
        this.factory = factory;
        this.usual = usual;
        this.forms = forms;
        kernel = factory.kernel();
        isFallback = factory.proved().isPresent();
    }

    /** {@return the part of a variant's file name that says how it differs from the usual one} */
    public String role(VariantCode variant) {
        String proof = switch (variant.plan().proof()) {
            case NONE -> "";
            case BOUNDS -> ".proved";
            case ALIGNED -> ".proved.aligned";
        };
        return (variant.plan().tensorCores() ? ".tensor" : "")
                + proof
                + form(variant)
                + (variant.plan().subgroups() && !usual.subgroups() ? ".subgroups" : "");
    }

    private String form(VariantCode variant) {
        VariantPlan plan = variant.plan();
        if (variant.shifted()) return ".shifted";
        if (variant.isLarge()) return "." + LARGE;
        if (!variant.workgroup().equals(kernel.workgroup())) return "." + SMALL;
        if (plan.items() > 1) return ".x" + plan.items();
        return plan.binding() == usual.binding() ? "" : "." + KernelFormat.word(plan.binding());
    }

    /** {@return those in which a thread runs several invocations, if the kernel gains from that} */
    public List<VariantCode> coarse() {
        return factory.coarsening().map(this::coarse).orElse(List.of());
    }

    private List<VariantCode> coarse(Coarsening way) {
        int threads = way.sharesLoads() ? FEWEST_THREADS : FEWEST_STREAMING_THREADS;
        List<VariantCode> variants = new ArrayList<>();
        for (int items : way.sharesLoads() && !isFallback ? List.of(4, 2) : List.of(mostItems(way))) {
            if (LocalStorage.bytes(factory.lowered(items).body()) > MOST_LOCAL_BYTES_WHEN_COARSE) continue;
            for (VariantCode code : forms.apply(usual.withItems(items))) variants.add(code.from(items * threads));
        }
        return variants;
    }

    /** A thread that sums waits for each tile before it asks for the next, so it needs more loads in flight. */
    private int mostItems(Coarsening way) {
        return kernel.returnsValue()
                        && !way.sharesLoads()
                        && factory.simplified().size() <= LONGEST_FOR_EIGHT_ITEMS
                ? 8
                : 4;
    }

    /** {@return the code in each size of workgroup that suits some grid} */
    public List<VariantCode> byWorkgroup() {
        List<VariantCode> codes = forms.apply(usual);
        WorkgroupSize workgroup = kernel.workgroup();
        if (kernel.fixesWorkgroupSize() || kernel.returnsValue() || factory.isSeldomUsed()) return codes;
        List<VariantCode> variants = new ArrayList<>();
        if (suitsLargeWorkgroups())
            codes.forEach(code -> variants.add(code.in(LARGE_WORKGROUP).from(FEWEST_FOR_LARGE_WORKGROUPS)));
        if (workgroup.z() > 1 || !Code.contains(factory.lowered(1).body(), Stmt.Loop.class::isInstance)) {
            variants.addAll(codes);
            return variants;
        }
        int width = Math.min(workgroup.x(), SMALL_WORKGROUP);
        codes.forEach(code -> variants.add(code.from(FEWEST_FOR_USUAL_WORKGROUPS)));
        codes.forEach(code -> variants.add(code.in(new WorkgroupSize(width, SMALL_WORKGROUP / width, 1))));
        return variants;
    }

    private boolean suitsLargeWorkgroups() {
        return kernel.signature().isFolded()
                && factory.simplified().size() <= LONGEST_FOR_LARGE_WORKGROUPS
                && Gathers.inLoop(factory.simplified().body());
    }
}
