package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.targets.VariantCode;

/** The parts of one shader that all its functions share. */
record ShaderParts(
        Signature signature,
        Identifiers names,
        LaunchStruct launch,
        Memory memory,
        Reports reports,
        Helpers helpers,
        WordPairs pairs) {
    static ShaderParts of(Contract contract, VariantCode variant, WordPairs pairs) {
        Identifiers names = new Identifiers();
        Helpers helpers = new Helpers();
        LaunchStruct launch = new LaunchStruct(contract, variant, pairs);
        Memory memory = new Memory(contract, variant, launch, names, helpers, pairs);
        return new ShaderParts(contract.signature(), names, launch, memory, new Reports(contract), helpers, pairs);
    }
}
