package dev.kernelsmith.standin.ptx.parse;

import dev.kernelsmith.standin.ptx.code.PtxException;
import dev.kernelsmith.standin.ptx.code.Type;
import java.util.ArrayList;
import java.util.List;

/** An instruction as it is written. Decoding takes its modifiers away, so that one which is not understood remains. */
final class Statement {
    private final String word;
    private final String opcode;
    private final List<String> modifiers = new ArrayList<>();
    private final List<Operand> operands;
    private int operandsUsed;

    Statement(String word, List<Operand> operands) {
        this.word = word;
        this.operands = operands;
        String[] parts = word.split("\\.", -1);
        opcode = parts[0];
        modifiers.addAll(List.of(parts).subList(1, parts.length));
    }

    String opcode() {
        return opcode;
    }

    /** Whether this is the last modifier as it was written. */
    boolean ends(String modifier) {
        return word.endsWith("." + modifier);
    }

    boolean take(String modifier) {
        return modifiers.remove(modifier);
    }

    /** Takes the first of these modifiers that is there, or returns an empty string. */
    String takeAny(String... choices) {
        for (String choice : choices) {
            if (take(choice)) return choice;
        }
        return "";
    }

    String takeOne(String... choices) {
        String found = takeAny(choices);
        if (found.isEmpty()) throw unknown();
        return found;
    }

    /** Takes the first type that remains. */
    Type takeType() {
        for (int at = 0; at < modifiers.size(); at++) {
            Type type = Type.named(modifiers.get(at));
            if (type != null) {
                modifiers.remove(at);
                return type;
            }
        }
        throw unknown();
    }

    int operandCount() {
        return operands.size();
    }

    Operand operand(int position) {
        if (position >= operands.size()) throw PtxException.invalid(word + " has too few operands");
        operandsUsed = Math.max(operandsUsed, position + 1);
        return operands.get(position);
    }

    /** The members of a group, or else the operand alone. */
    List<Operand> members(int position) {
        Operand operand = operand(position);
        return operand instanceof Operand.Group group ? group.members() : List.of(operand);
    }

    String name(int position) {
        if (operand(position) instanceof Operand.Name name) return name.text();
        throw PtxException.invalid(word + " needs a name as its operand " + (position + 1));
    }

    void requireAllUsed() {
        if (!modifiers.isEmpty()) throw unknown();
        if (operandsUsed < operands.size()) throw PtxException.invalid(word + " has too many operands");
    }

    PtxException unknown() {
        return PtxException.invalid("Unknown instruction " + word);
    }
}
