package dev.kernelsmith.processor.targets;

/** What sets a target's language or its drivers apart. Each trait switches on the stages that make up for it. */
public enum Trait {
    /** A jump can leave only the innermost block or loop, or the function. */
    INNERMOST_BREAKS_ONLY,
    /** A driver may simplify floating-point arithmetic as if it were exact. */
    REARRANGES_FLOATS,
    /** A driver inlines every call, however large the function. */
    INLINES_CALLS,
    /** A driver's time grows with the square of the length of code without a branch. */
    SLOW_ON_LONG_BLOCKS,
    /** A barrier costs less if it need not order the accesses to buffers. */
    CHEAPER_SHARED_BARRIERS,
    /** An access outside its array does harm. So a failed check ends the invocation, and the writer confines what is not proven. */
    STRAY_ACCESSES_HARM,
    /** Every device has subgroups of 32 invocations in a row, and a vote across the workgroup. */
    KNOWN_SUBGROUPS,
    /** After a fence, a workgroup sees what others of the same dispatch have stored before theirs. */
    DEVICE_FENCES,
    /** One instruction gives the upper half of a product of ints, on every device. */
    HIGH_PRODUCTS,
    /** A fused multiplication and addition of doubles rounds once, and their division rounds correctly. */
    FMA_ROUNDS_ONCE,
    /** Some devices have instructions that multiply tiles of 16-bit floats. */
    TENSOR_CORES,
    /** Without {@code exactFloats}, the instructions on floats keep the promises that the library's {@code SpecifiedFloats} lists. */
    SPECIFIED_FLOATS,
    /** A shader compiler refuses barriers and stores that it only suspects of racing. */
    SUSPECTS_RACES,
    /** There are no 64-bit types and no subgroups. */
    EMULATES_FEATURES
}
