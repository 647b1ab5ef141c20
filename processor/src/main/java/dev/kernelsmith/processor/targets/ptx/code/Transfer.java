package dev.kernelsmith.processor.targets.ptx.code;

import java.util.ArrayList;
import java.util.List;

/**
 * Where a load or a store goes.
 *
 * @param opcode such as {@code ld.global.nc}
 * @param type such as {@code f32}
 * @param bytes the size of an element
 * @param index what is known of the element's index in an array that starts on a whole vector
 * @param memory equal for any two accesses that may overlap
 */
public record Transfer(
        String opcode, String type, int bytes, Token address, int offset, Alignment index, Object memory) {
    private static final int LARGEST_VECTOR = 16;

    /** {@return the load of these neighbours, from this element on} */
    public Instruction load(List<Token> results) {
        return new Instruction(
                Instruction.Effect.NONE,
                name(results) + group(results) + ", " + place(),
                results,
                List.of(address),
                this);
    }

    /** {@return the store of these neighbours, from this element on} */
    public Instruction store(List<Token> values) {
        List<Token> sources = new ArrayList<>(List.of(address));
        sources.addAll(values);
        return new Instruction(
                Instruction.Effect.STORE, name(values) + place() + ", " + group(values), List.of(), sources, this);
    }

    /** {@return the address in brackets, with a {@code #} for its register} */
    public String place() {
        return offset == 0 ? "[#]" : "[#+" + offset + "]";
    }

    /** {@return the most elements of an aligned vector that this is known to be in} */
    int lanes() {
        return Math.min(1 << index.bits(), LARGEST_VECTOR / bytes);
    }

    boolean isInBuffer() {
        return opcode.contains(".global");
    }

    int lane() {
        return index.residue() % lanes();
    }

    /** {@return the access to that lane of the vector} */
    Transfer inLane(int other) {
        return new Transfer(
                opcode,
                type,
                bytes,
                address,
                offset + (other - lane()) * bytes,
                new Alignment(index.bits(), other),
                memory);
    }

    private String name(List<Token> elements) {
        return opcode + (elements.size() > 1 ? ".v" + elements.size() : "") + "." + type + " ";
    }

    private static String group(List<Token> elements) {
        return elements.size() == 1 ? "#" : "{#" + ", #".repeat(elements.size() - 1) + "}";
    }
}
