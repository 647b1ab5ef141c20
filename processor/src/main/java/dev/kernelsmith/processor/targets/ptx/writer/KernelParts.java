package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.targets.VariantCode;
import dev.kernelsmith.processor.targets.ptx.values.Computation;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;

/** What the entry point has and a library function has not. */
record KernelParts(LaunchInputs launch, MemoryInstructions memory, WarpInstructions warps, HostReports reports) {
    /** Writes the start of the entry point. */
    static KernelParts start(Contract contract, VariantCode variant, KnownValues values) {
        Computation computation = new Computation(values, contract.signature().exactFloats());
        LaunchInputs launch = new LaunchInputs(contract, variant, values, computation);
        Addresses addresses = new Addresses(variant, launch, values, computation);
        return new KernelParts(
                launch,
                new MemoryInstructions(contract, variant, values, computation, addresses, launch),
                new WarpInstructions(
                        variant.workgroup().invocations(),
                        launch,
                        values,
                        computation,
                        new TileInstructions(values, addresses)),
                new HostReports(contract, variant.main().body(), launch, values, computation));
    }
}
