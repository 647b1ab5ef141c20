package dev.kernelsmith.standin.ptx.parse;

import dev.kernelsmith.standin.ptx.code.Instruction;
import dev.kernelsmith.standin.ptx.code.Instruction.Code;
import dev.kernelsmith.standin.ptx.code.Operation;
import dev.kernelsmith.standin.ptx.code.PtxException;
import dev.kernelsmith.standin.ptx.code.Space;
import dev.kernelsmith.standin.ptx.code.Type;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Decodes loads, stores and atomics. */
final class Accesses {
    private final Emitter out;

    Accesses(Emitter out) {
        this.out = out;
    }

    void load(Statement s) {
        // A module's constants lie among its global variables here.
        boolean isConstant = s.take("const");
        Space space = isConstant ? Space.GLOBAL : space(s.takeOne("global", "shared", "local", "param"));
        boolean readOnly = isConstant || (space == Space.GLOBAL && s.take("nc"));
        s.takeAny("ca", "cg", "cs", "lu", "cv");
        Type type = s.takeType();
        int[] registers = elements(s, 0, type).stream().mapToInt(out::write).toArray();
        Instruction load = access(s, Code.LOAD, space, type, 1, 0, 0, 0);
        load.list = registers;
        load.readOnly = readOnly;
    }

    /** {@return the registers that take the 16 bytes at a lane's address in {@code ldmatrix}} */
    int[] loadMatrixRow(Statement s) {
        int[] row = IntStream.generate(out.registers::temporary).limit(4).toArray();
        access(s, Code.LOAD, Space.SHARED, Type.B32, 1, 0, 0, 0).list = row;
        return row;
    }

    void store(Statement s) {
        Space space = space(s.takeOne("global", "shared", "local"));
        s.takeAny("wb", "cg", "cs", "wt");
        Type type = s.takeType();
        int[] values = elements(s, 1, type).stream()
                .mapToInt(value -> out.read(value, type))
                .toArray();
        access(s, Code.STORE, space, type, 0, 0, 0, 0).list = values;
    }

    void atomic(Statement s) {
        // One thread runs at a time, so every access is in order.
        if (s.take("acq_rel")) s.takeOne("gpu");
        Space space = space(s.takeOne("global", "shared"));
        Type type = s.takeType();
        boolean returns = s.opcode().equals("atom");
        String name = type.floating ? s.takeOne("add") : s.takeAny("add", "min", "max", "and", "or", "xor");
        if (name.isEmpty() && returns) name = s.takeAny("exch", "cas");
        if (name.isEmpty() || type.bits < 32) throw s.unknown();
        int address = returns ? 1 : 0;
        int b = out.read(s.operand(address + 1), type);
        int c = name.equals("cas") ? out.read(s.operand(address + 2), type) : 0;
        int result = returns ? out.write(s.operand(0)) : out.registers.temporary();
        access(s, Code.ATOMIC, space, type, address, result, b, c).operation = update(name, type, space);
    }

    private static Operation update(String name, Type type, Space space) {
        if (type == Type.F32 && space == Space.GLOBAL) {
            return (old, b, c) -> type.flush(type.encode(type.real(type.flush(old)) + type.real(type.flush(b))));
        }
        if (type.floating) return (old, b, c) -> type.encode(type.real(old) + type.real(b));
        return switch (name) {
            case "add" -> (old, b, c) -> old + b;
            case "min" -> (old, b, c) -> type.compare(old, b) < 0 ? old : b;
            case "max" -> (old, b, c) -> type.compare(old, b) > 0 ? old : b;
            case "and" -> (old, b, c) -> old & b;
            case "or" -> (old, b, c) -> old | b;
            case "xor" -> (old, b, c) -> old ^ b;
            case "exch" -> (old, b, c) -> b;
            default -> (old, b, c) -> type.compare(old, b) == 0 ? c : old;
        };
    }

    private static List<Operand> elements(Statement s, int position, Type type) {
        int count = s.take("v4") ? 4 : s.take("v2") ? 2 : 1;
        if (type == Type.PRED || count * type.bits > 128) throw s.unknown();
        List<Operand> elements = s.members(position);
        if (elements.size() != count) throw PtxException.invalid("The access needs " + count + " registers");
        return elements;
    }

    private Instruction access(Statement s, Code code, Space space, Type type, int position, int result, int b, int c) {
        // Threads take turns here, so every order of accesses is already the strongest.
        s.takeAny("volatile", "weak", "relaxed", "acquire", "release", "acq_rel");
        s.takeAny("cta", "gpu", "sys");
        if (!(s.operand(position) instanceof Operand.Address address)) {
            throw PtxException.invalid("An address in brackets is needed");
        }
        Registers.Symbol base = out.symbol(address.base());
        Instruction access = out.emit(code, result, base.slot(), b, c);
        access.space = space;
        access.type = type;
        access.offset = address.offset();
        access.addressMask = base.type().bits == 32 ? 0xFFFFFFFFL : -1;
        return access;
    }

    private static Space space(String name) {
        return Space.valueOf(name.toUpperCase(Locale.ROOT));
    }
}
