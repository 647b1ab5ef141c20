package dev.kernelsmith.processor.wgsl;

import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.lower.Contract;
import dev.kernelsmith.processor.lower.Variant;

/** The parts of one shader that all its functions share. */
record Shader(
        Signature signature, Identifiers names, LaunchWords launch, Memory memory, Reports reports, Helpers helpers) {
    static Shader of(Contract contract, Variant variant) {
        Identifiers names = new Identifiers();
        Helpers helpers = new Helpers();
        LaunchWords launch = new LaunchWords(contract, variant);
        Memory memory = new Memory(contract, variant, launch, names, helpers);
        return new Shader(contract.signature(), names, launch, memory, new Reports(contract), helpers);
    }
}
