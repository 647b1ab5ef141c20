package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.format.LaunchHeader;
import dev.kernelsmith.format.LaunchSection;
import dev.kernelsmith.format.PtxParameters;
import dev.kernelsmith.format.ShiftedLines;
import dev.kernelsmith.format.WorkgroupSize;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Constant;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.lower.WarpCollectives;
import dev.kernelsmith.processor.targets.VariantCode;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import dev.kernelsmith.processor.targets.ptx.values.Computation;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The ids, and what the block of parameters holds. */
final class LaunchInputs {
    private static final String BLOCK = "launch";

    private final Contract contract;
    private final WorkgroupSize workgroup;
    private final KnownValues values;
    private final Computation computation;
    private final Map<Input, Integer> words = new HashMap<>();
    private final PtxParameters layout;
    private final int window;

    /** Reads all that the code uses at its start, where every path passes. */
    LaunchInputs(Contract contract, VariantCode variant, KnownValues values, Computation computation) {
        this.contract = contract;
        this.values = values;
        this.computation = computation;
        workgroup = variant.workgroup();
        int next = LaunchHeader.WORDS;
        for (LaunchSection section : LaunchSection.values()) {
            for (Contract.WordRun run : contract.words(section)) {
                for (Input input : run.inputs()) {
                    words.put(input, next);
                    next += input.type().words();
                }
            }
            if (section == LaunchSection.ALIASES && variant.aliased())
                next += contract.bound().size();
        }
        window = next;
        if (variant.windowed()) next++;
        for (Input input : variant.reciprocalWords()) {
            words.put(input, next);
            next += input.type().words();
        }
        int buffers = contract.buffers().size() + (contract.printSites().isEmpty() ? 0 : 1);
        layout = new PtxParameters(buffers, next);
        Code.forEachExpr(variant.main().body(), part -> {
            if (part instanceof Input input) value(input);
        });
        contract.buffers().forEach(array -> address(contract.binding(array)));
        for (Array array : contract.buffers()) {
            if (showsAlignment(variant, array)) showAlignment(contract.binding(array), variant.suitsEveryLaunch());
        }
    }

    static boolean showsAlignment(VariantCode variant, Array array) {
        return variant.plan().tensorCores() && !variant.shifted() && array.isPacked();
    }

    /**
     * Clears the bits of an address that are zero already. The assembler then makes one load of eight neighbouring shorts,
     * without which tensor cores wait for their factors.
     */
    private void showAlignment(int binding, boolean mayBeShifted) {
        Token given = address(binding).token();
        Token aligned = values.out().register(Type.LONG);
        String clearing = "and.b64 #, #, " + -PtxParameters.BUFFER_ALIGNMENT;
        List<String> lines = mayBeShifted
                ? List.of(ShiftedLines.ONLY + "mov.b64 #, #", ShiftedLines.NOT_NEXT + "\t" + clearing)
                : List.of(clearing);
        for (String line : lines) values.out().add(Instruction.setting(aligned, Instruction.Effect.NONE, line, given));
        values.put(List.of(BLOCK, layout.address(binding)), values.in(aligned, Type.LONG));
    }

    String declaration() {
        return layout.isInMemory()
                ? ".param .u64 " + BLOCK
                : ".param .align 8 .b8 " + BLOCK + "[" + layout.bytes() + "]";
    }

    PtxValue value(Input input) {
        return values.get(input, () -> switch (input.origin()) {
            case ID -> id((Input.Id) input);
            case PLACE -> place((Input.Place) input);
            case START -> start(((Input.Start) input).array());
            case MISROUNDS_DOUBLES -> values.constant(Constant.FALSE);
            case TILE_ARRAY -> values.constant(0);
            case TENSOR_CORES -> throw new IllegalStateException("No form of a tile's product is chosen");
            case LIBRARY_CHOICE -> throw new IllegalStateException("The library is not linked");
            case ARGUMENT, LENGTH, ASSERTIONS_ENABLED, RECIPROCAL -> {
                int first = Objects.requireNonNull(words.get(input));
                Type type = input.type();
                yield type == Type.FLOAT
                        ? read(type, layout.word(first))
                        : values.join(
                                type, type.isWide() ? List.of(word(first), word(first + 1)) : List.of(word(first)));
            }
        });
    }

    PtxValue address(int binding) {
        return read(Type.LONG, layout.address(binding));
    }

    private PtxValue start(Array array) {
        int shift = Integer.numberOfTrailingZeros(array.element().bytes());
        PtxValue elements = computation.of(Op.SHIFT_RIGHT, address(contract.binding(array)), shift);
        return values.words(elements).get(0);
    }

    /** {@return the number of flat elements in a buffer} */
    PtxValue length(int binding) {
        return read(Type.INT, layout.length(binding));
    }

    PtxValue faultRecord() {
        return read(Type.LONG, PtxParameters.FAULT_RECORD);
    }

    PtxValue serial() {
        return read(Type.LONG, PtxParameters.SERIAL);
    }

    /** {@return a zero that the assembler cannot know} */
    PtxValue zero() {
        return word(LaunchHeader.ZERO.index());
    }

    /** {@return the index of the first element that a streamed array's buffer holds} */
    PtxValue window() {
        return word(window);
    }

    private PtxValue word(int index) {
        return read(Type.INT, layout.word(index));
    }

    private PtxValue read(Type type, int offset) {
        return values.get(List.of(BLOCK, offset), () -> {
            if (!layout.isInMemory()) return load("ld.param", type, Token.of(BLOCK), offset);
            PtxValue block = values.get(BLOCK, () -> load("ld.param", Type.LONG, Token.of(BLOCK), 0));
            return load("ld.global.nc", type, block.token(), offset);
        });
    }

    private PtxValue load(String opcode, Type type, Token block, int offset) {
        Token result = values.out().register(type);
        String pattern = opcode + "." + Assembly.registerType(type) + " #, [#+" + offset + "]";
        values.out().add(Instruction.setting(result, Instruction.Effect.NONE, pattern, block));
        return values.in(result, type);
    }

    private PtxValue id(Input.Id id) {
        Axis axis = id.axis();
        int size = workgroup.along(axis);
        return switch (id.kind()) {
            case GLOBAL_ID ->
                computation.of(
                        Op.ADD,
                        computation.of(Op.MULTIPLY, value(new Input.Id(IdKind.WORKGROUP_ID, axis)), size),
                        value(new Input.Id(IdKind.LOCAL_ID, axis)));
            case LOCAL_ID -> digit(workgroup.stride(axis), size);
            case WORKGROUP_ID ->
                contract.signature().axes().contains(axis) || axis == Axis.X
                        ? computation.of(
                                Op.ADD,
                                special("%ctaid." + KernelFormat.word(axis)),
                                word(LaunchHeader.FIRST_X.index() + axis.ordinal()))
                        : values.constant(0);
            case GRID_SIZE -> word(LaunchHeader.GRID_X.index() + axis.ordinal());
            case WORKGROUP_COUNT ->
                computation.of(
                        Op.DIVIDE_UNSIGNED,
                        computation.of(Op.ADD, value(new Input.Id(IdKind.GRID_SIZE, axis)), size - 1),
                        size);
        };
    }

    private PtxValue place(Input.Place place) {
        int subgroups = (workgroup.invocations() + WarpCollectives.LANES - 1) / WarpCollectives.LANES;
        return switch (place) {
            case LOCAL_INDEX -> special("%tid.x");
            case SUBGROUP_SIZE -> values.constant(WarpCollectives.LANES);
            case SUBGROUP_LANE -> digit(1, WarpCollectives.LANES);
            case SUBGROUP_ID -> digit(WarpCollectives.LANES, subgroups);
            case SUBGROUP_COUNT -> values.constant(subgroups);
        };
    }

    /** {@return the local index divided by the stride, modulo the size} */
    private PtxValue digit(int stride, int size) {
        if (size == 1) return values.constant(0);
        PtxValue index = value(Input.Place.LOCAL_INDEX);
        PtxValue rest = stride == 1 ? index : computation.of(Op.DIVIDE_UNSIGNED, index, stride);
        return stride * size >= workgroup.invocations() ? rest : computation.of(Op.REMAINDER_UNSIGNED, rest, size);
    }

    private PtxValue special(String register) {
        return values.in(values.out().compute(Type.INT, "mov.u32", Token.of(register)), Type.INT);
    }
}
