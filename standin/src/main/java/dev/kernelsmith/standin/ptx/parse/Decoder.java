package dev.kernelsmith.standin.ptx.parse;

import dev.kernelsmith.standin.ptx.code.Instruction;
import dev.kernelsmith.standin.ptx.code.Instruction.Code;
import dev.kernelsmith.standin.ptx.code.Instruction.Meeting;
import dev.kernelsmith.standin.ptx.code.PtxException;
import dev.kernelsmith.standin.ptx.code.Type;
import java.util.List;
import java.util.stream.Stream;

/** Decodes every instruction but those that name a label or a function. */
final class Decoder {
    private final Emitter out;
    private final Integers integers;
    private final Floats floats;
    private final Accesses accesses;

    Decoder(Emitter out) {
        this.out = out;
        integers = new Integers(out);
        floats = new Floats(out);
        accesses = new Accesses(out);
    }

    void decode(Statement s) {
        switch (s.opcode()) {
            case "mov" -> move(s, s.takeType());
            case "selp" -> select(s, s.takeType());
            case "cvt" -> Conversions.decode(s, out);
            case "cvta" -> {
                // Global and generic addresses are the same.
                s.take("to");
                s.takeOne("global");
                move(s, s.takeType());
            }
            case "setp" -> Comparisons.decode(s, out);
            case "ld" -> accesses.load(s);
            case "st" -> accesses.store(s);
            case "atom", "red" -> accesses.atomic(s);
            case "membar" -> s.takeOne("cta", "gl", "sys");
            case "fence" -> {
                s.takeAny("sc", "acq_rel");
                s.takeOne("cta", "gpu", "sys");
            }
            case "bar" -> barrier(s);
            case "shfl" -> shuffle(s);
            case "vote" -> vote(s);
            case "ldmatrix" -> loadMatrices(s);
            case "mma" -> multiplyMatrices(s);
            case "activemask" -> {
                s.takeOne("b32");
                meet(Meeting.ACTIVE_MASK, 0, out.write(s.operand(0)), 0, 0, 0);
            }
            case "exit" -> out.emit(Code.EXIT);
            case "trap" -> out.emit(Code.TRAP);
            default -> {
                Type type = s.takeType();
                if (type.floating) {
                    floats.decode(s, type);
                } else {
                    integers.decode(s, type);
                }
            }
        }
    }

    private void move(Statement s, Type type) {
        List<Operand> to = s.members(0);
        List<Operand> from = s.members(1);
        if (to.size() == 1 && from.size() == 1) {
            int source = out.read(from.get(0), type);
            Emitter.Factors factors = out.product(source);
            int result = out.write(to.get(0));
            out.emit(Code.MOVE, result, source, 0, 0);
            if (factors != null) out.noteProduct(result, factors);
            return;
        }
        if (to.size() * from.size() != 2 || (type != Type.B64 && type != Type.B32)) throw s.unknown();
        Type half = type == Type.B64 ? Type.B32 : Type.B16;
        if (from.size() == 2) {
            int low = out.read(from.get(0), half);
            int high = out.read(from.get(1), half);
            out.compute(out.write(to.get(0)), low, high, 0, (a, b, c) -> half.extend(a) | b << half.bits);
        } else {
            int whole = out.read(from.get(0), type);
            out.emit(Code.MOVE, out.write(to.get(0)), whole, 0, 0);
            out.compute(out.write(to.get(1)), whole, 0, 0, (a, b, c) -> a >>> half.bits);
        }
    }

    private void select(Statement s, Type type) {
        if (type == Type.PRED) throw s.unknown();
        int a = out.read(s.operand(1), type);
        int b = out.read(s.operand(2), type);
        int condition = out.read(s.operand(3), Type.PRED);
        out.emit(Code.SELECT, out.write(s.operand(0)), a, b, condition);
    }

    private void barrier(Statement s) {
        if (s.take("red")) {
            Meeting meeting = Meeting.named("barrier_" + s.takeOne("or", "and", "popc"));
            s.takeOne(meeting == Meeting.BARRIER_POPC ? "u32" : "pred");
            int number = out.read(s.operand(1), Type.U32);
            int vote = out.read(s.operand(2), Type.PRED);
            meet(meeting, number, out.write(s.operand(0)), vote, 0, 0);
        } else {
            s.takeOne("sync");
            Meeting meeting = s.take("warp") ? Meeting.WARP : Meeting.BARRIER;
            meet(meeting, out.read(s.operand(0), Type.U32), out.registers.temporary(), 0, 0, 0);
        }
    }

    private void shuffle(Statement s) {
        s.takeOne("sync");
        s.takeOne("b32");
        Meeting meeting = Meeting.named("shuffle_" + s.takeOne("idx", "up", "down", "bfly"));
        int value = out.read(s.operand(1), Type.B32);
        int lane = out.read(s.operand(2), Type.B32);
        int limits = out.read(s.operand(3), Type.B32);
        int members = out.read(s.operand(4), Type.B32);
        int[] results = s.members(0).stream().mapToInt(out::write).toArray();
        meet(meeting, members, results[0], value, lane, limits).results = results;
    }

    private void vote(Statement s) {
        s.takeOne("sync");
        Meeting meeting = Meeting.named("vote_" + s.takeOne("any", "all", "uni", "ballot"));
        s.takeOne(meeting == Meeting.VOTE_BALLOT ? "b32" : "pred");
        int vote = out.read(s.operand(1), Type.PRED);
        int members = out.read(s.operand(2), Type.B32);
        meet(meeting, members, out.write(s.operand(0)), vote, 0, 0);
    }

    private void loadMatrices(Statement s) {
        for (String needed : List.of("sync", "aligned", "m8n8", "x4", "shared", "b16")) s.takeOne(needed);
        onTensorCores(s, s.take("trans") ? Meeting.MATRIX_LOAD_TURNED : Meeting.MATRIX_LOAD, accesses.loadMatrixRow(s));
    }

    private void multiplyMatrices(Statement s) {
        for (String needed : List.of("sync", "aligned", "m16n8k16", "row", "col", "f32", "f32")) s.takeOne(needed);
        String format = s.takeOne("f16", "bf16");
        s.takeOne(format);
        int[] operands = Stream.of(
                        group(s, 1, 4).mapToInt(pair -> out.read(pair, Type.B32)),
                        group(s, 2, 2).mapToInt(pair -> out.read(pair, Type.B32)),
                        group(s, 3, 4).mapToInt(sum -> out.read(sum, Type.F32)))
                .flatMapToInt(slots -> slots)
                .toArray();
        onTensorCores(s, format.equals("f16") ? Meeting.MATRIX_HALVES : Meeting.MATRIX_BFLOAT16, operands);
    }

    private void onTensorCores(Statement s, Meeting meeting, int[] operands) {
        int[] results = group(s, 0, 4).mapToInt(out::write).toArray();
        Instruction instruction = meet(meeting, 0, out.registers.temporary(), 0, 0, 0);
        instruction.list = operands;
        instruction.results = results;
    }

    private static Stream<Operand> group(Statement s, int position, int size) {
        List<Operand> members = s.members(position);
        if (members.size() != size)
            throw PtxException.invalid(s.opcode() + " needs " + size + " registers as its operand " + (position + 1));
        return members.stream();
    }

    private Instruction meet(Meeting meeting, int members, int result, int a, int b, int c) {
        Instruction instruction = out.emit(Code.MEET, result, a, b, c);
        instruction.meeting = meeting;
        instruction.members = members;
        return instruction;
    }
}
