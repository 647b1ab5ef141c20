package dev.kernelsmith.processor.diagnostic;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Every build error. Numbers never change, and each has an entry in {@code docs/diagnostics.md}. */
public enum Problem {
    KERNEL_METHOD(
            1,
            "A kernel %s. Declare `%s` as a static method that is neither private, generic, synchronized nor native."),
    KERNEL_CLASS(2, "The launcher cannot reach a kernel in the private class %s. Remove `private` from the class."),
    PARAMETER_TYPE(
            3,
            "A kernel cannot take a parameter of type %s. Pass primitives, enums, records of these, arrays of them, or records of such arrays, all of classes that are not private."),
    ID_PARAMETER(4, "%s. Give each id an `int` parameter of its own."),
    WORKGROUP_SIZE(5, "Bad workgroupSize: %s."),
    LAUNCHER_CLASH(6, "%s. Rename one of them."),
    SHARED_SHAPE(7, "Bad @Shared array: %s. Write it like `@Shared(256) float[]` or `@Shared({16, 16}) float[][]`."),
    PAD(8, "Bad @Pad: %s."),
    TYPE(9, "The type %s is not available on a GPU. Use primitives, enums, records of these, or arrays of them."),
    ALLOCATION(
            10,
            "A kernel cannot create objects, but for records and final classes whose fields are all final. Use those, or a local array of constant size."),
    STRING(
            11,
            "A kernel can use a string only as the text of System.out.print, println, printf, assert or throw, or call"
                    + " length, charAt and indexOf on a constant one. Elsewhere, use a char[] or a number."),
    EXCEPTION(
            12,
            "A kernel cannot contain `try`, since whatever it throws ends the launch. Test the condition first, or write an error code to an array."),
    INSTANCE_STATE(
            13, "A kernel has no objects, so it cannot use %s. Use static helpers, and pass values as parameters."),
    STATIC_STATE(14, "The GPU cannot share the static field %s with the JVM. %s."),
    UNKNOWN_CALL(15, "%s cannot run on a GPU. %s."),
    NO_CODE(16, "The code of %s is not at hand. Give it a Java body, or put its jar on the compile class path."),
    RECURSION(
            17,
            "%s calls itself, and a GPU has no call stack. If it does not go deep, name the depth, as in `@Kernel(recursionDepth = 1)`. If it does, use a loop, with a local array as the stack."),
    ARRAY_LENGTH(
            18,
            "A local array needs a constant length that is not negative, such as `new float[16]`."
                    + " The length of a parameter or a static array is not constant. For such a length, use an array parameter."),
    ARRAY_REFERENCE(19, "A GPU has no references to arrays, so a kernel cannot %s. %s."),
    CONSTRUCT(20, "A kernel cannot contain %s. %s."),
    INVALID_JAVA(21, "This is not valid Java: %s."),
    PRINT(22, "This cannot be printed from a GPU: %s."),
    RACE(
            23,
            "Every invocation updates this same element of `%s`, so updates would be lost. %s, or give each invocation its own element."),
    DIVERGENT_BARRIER(24, "Every invocation of a workgroup must reach %s, but %s can differ between them. %s."),
    VARYING_BROADCAST(
            25,
            "Workgroup.broadcast needs the same source index in every invocation of the workgroup."
                    + " To read from different invocations, use a @Shared array and a barrier."),
    LIMIT(26, "%s is over the limit of %d. %s."),
    COMPILER(27, "Kernelsmith reads kernels through javac's tree API, which %s does not offer. Compile with javac."),
    OPTION(28, "Bad processor option: %s."),
    INTERNAL(29, "Kernelsmith failed on this kernel, which is a bug in Kernelsmith: %s."),
    STRAY_ANNOTATION(30, "@%s has an effect only on a parameter of a @Kernel method. Add @Kernel, or remove it."),
    OUTPUT(31, "Cannot write the files of %s: %s."),
    ACCIDENTAL_DOUBLE(
            32,
            "This makes the kernel compute with doubles, which many GPUs lack and most run slowly. Write float literals such as `0.5f`, and cast the result of a Math call straight to float. If you mean it, declare a double or cast to one."),
    CLASS_FILE(
            33,
            "The compiled code of %s cannot be translated: %s. Upgrade Kernelsmith, or copy the helper's source into this module."),
    NO_SOURCE(
            34,
            "The build wants a launcher for %s, but has passed its class file and not its source. Make a clean build."),
    SLOW_FIRST_LAUNCH(
            35,
            "This kernel has about %,d operations, with helpers inlined, and a driver may take many seconds to compile it at its first launch. Turn repeated statements into a loop over a table, or split the kernel."),
    REDUCTION(36, "%s. %s."),
    COMBINER(37, "reduceBy names `%s`, but %s. Declare `static %3$s %1$s(%3$s a, %3$s b)` in the kernel's class."),
    RETURNS_IN_WORKGROUP(
            38,
            "A kernel that returns a value cannot see its workgroup, so it has no @Shared array, no id but @GlobalId and @GridSize, and no call of Workgroup or Subgroup. Return each invocation's own value, which the launcher combines, or make the kernel void."),
    MATRIX_TILE(39, "%s needs %s.");

    private final int number;
    private final String template;

    Problem(int number, String template) {
        this.number = number;
        this.template = template;
    }

    /** {@return the stable name, such as {@code KS001}} */
    public String code() {
        return String.format(Locale.ROOT, "KS%03d", number);
    }

    /** {@return the message of an error in a compiled method, where the usual cure is of no use} */
    public static String inCompiledCode(String message, String method) {
        String code = message.substring(1, message.indexOf(']'));
        if (Stream.of(NO_CODE, RECURSION, LIMIT, CLASS_FILE)
                .anyMatch(kept -> kept.code().equals(code))) return message;
        String cause = message.substring(code.length() + "[] ".length()).split("(?<=\\.) (?=\\p{Upper})", 2)[0];
        return "[%s] The compiled method %s does what a GPU cannot. %s Call another method, compute this before the launch, or write your own version as a helper."
                .formatted(code, method, cause);
    }

    public String message(Object... details) {
        return "[" + code() + "] " + String.format(Locale.ROOT, template, details);
    }

    public CompileError at(Location location, Object... details) {
        return new CompileError(List.of(new Finding(message(details), location)));
    }
}
