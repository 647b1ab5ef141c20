package dev.kernelsmith.processor.targets.ptx.code;

import dev.kernelsmith.processor.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The body of one function while it is being written. */
public final class Assembly {
    private final Map<Type, Integer> registers = new EnumMap<>(Type.class);
    private final List<String> declarations = new ArrayList<>();
    private final List<Map.Entry<Token, Type>> named = new ArrayList<>();

    /** The main path, and then the parts that seldom run. Each comes after all that it uses. */
    private final List<List<Instruction>> sections = new ArrayList<>();

    private List<Instruction> current = new ArrayList<>();
    private int names;

    public Assembly() {
        sections.add(current);
    }

    /** {@return the type of the registers that hold such values} */
    public static String registerType(Type type) {
        return switch (type) {
            case BOOLEAN -> "pred";
            case BYTE, SHORT, CHAR, INT -> "b32";
            case LONG -> "b64";
            case FLOAT -> "f32";
            case DOUBLE -> "f64";
        };
    }

    private static String prefix(Type type) {
        return switch (type) {
            case BOOLEAN -> "%p";
            case BYTE, SHORT, CHAR, INT -> "%r";
            case LONG -> "%rd";
            case FLOAT -> "%f";
            case DOUBLE -> "%fd";
        };
    }

    /** {@return a register for one instruction to set} */
    public Token register(Type type) {
        return Token.of(prefix(type) + (registers.merge(type.computational(), 1, Integer::sum) - 1));
    }

    /** {@return a register that a later pass of a loop, or code that is aside, may read} */
    public Token home(Type type, String hint) {
        return declared(Token.home("%" + name(hint)), type);
    }

    /** {@return a register that is set on each path to the code that reads it} */
    public Token named(Type type, String hint) {
        return declared(Token.of("%" + name(hint)), type);
    }

    private Token declared(Token register, Type type) {
        named.add(Map.entry(register, type));
        return register;
    }

    /** {@return a new name for a label or a variable} */
    public String name(String hint) {
        StringBuilder plain = new StringBuilder();
        for (int i = 0; i < hint.length(); i++) {
            char letter = hint.charAt(i);
            if (letter < 0x80
                    && (Character.isLetter(letter)
                            || (!plain.isEmpty() && (letter == '_' || Character.isDigit(letter)))))
                plain.append(letter);
        }
        return (plain.isEmpty() ? "v" : plain) + "_" + ++names;
    }

    public void declare(String declaration) {
        declarations.add(declaration);
    }

    public void add(Instruction instruction) {
        // A later pass of a loop may read what is set further down.
        for (Token source : instruction.sources()) {
            if (source.isHome()) source.markRead();
        }
        current.add(instruction);
    }

    /** {@return the register that a new instruction without effects sets} */
    public Token compute(Type type, String opcode, Token... sources) {
        Token result = register(type);
        add(Instruction.pure(opcode, result, List.of(sources)));
        return result;
    }

    public void move(Token target, Type type, Token source) {
        add(Instruction.pure("mov." + registerType(type), target, List.of(source)));
    }

    public void label(String name) {
        add(Instruction.of(Instruction.Effect.LABEL, name));
    }

    public void jump(String label) {
        add(Instruction.of(Instruction.Effect.BRANCH, "bra " + label));
    }

    public void jumpIf(Token predicate, boolean holds, String label) {
        add(Instruction.of(Instruction.Effect.BRANCH, (holds ? "@#" : "@!#") + " bra " + label, predicate));
    }

    /** Writes code that seldom runs out of the way. It must end in a jump. */
    public void aside(String label, Runnable writing) {
        List<Instruction> resumed = current;
        current = new ArrayList<>();
        sections.add(current);
        label(label);
        writing.run();
        current = resumed;
    }

    /** {@return the body between its braces} */
    public String text() {
        return text(false);
    }

    /** {@return the same}, with the lines for buffers that are not aligned if it {@code mayBeShifted} */
    public String text(boolean mayBeShifted) {
        List<Instruction> code = NeighbourMerging.apply(withoutUnused(), this, mayBeShifted);
        StringBuilder text = new StringBuilder("{\n");
        registers.forEach((type, count) ->
                text.append("\t.reg ." + registerType(type) + " " + prefix(type) + "<" + count + ">;\n"));
        for (Map.Entry<Token, Type> home : named) {
            if (home.getKey().isRead())
                text.append("\t.reg ." + registerType(home.getValue()) + " " + home.getKey() + ";\n");
        }
        for (String declaration : declarations)
            text.append('\t').append(declaration).append(";\n");
        text.append('\n');
        for (Instruction instruction : code) instruction.appendTo(text);
        return text.append("}\n").toString();
    }

    private List<Instruction> withoutUnused() {
        List<Instruction> kept = new ArrayList<>();
        Set<Token> overwritten = new HashSet<>();
        for (int section = sections.size() - 1; section >= 0; section--) {
            List<Instruction> code = sections.get(section);
            for (int i = code.size() - 1; i >= 0; i--) {
                Instruction instruction = code.get(i);
                if (isNeeded(instruction, overwritten, kept)) keep(instruction, overwritten, kept);
            }
        }
        Collections.reverse(kept);
        return kept;
    }

    private static boolean isNeeded(Instruction instruction, Set<Token> overwritten, List<Instruction> later) {
        if (instruction.effect() == Instruction.Effect.COMMENT)
            return !later.isEmpty() && later.get(later.size() - 1).effect() != Instruction.Effect.COMMENT;
        if (instruction.effect() != Instruction.Effect.NONE) return !skipsNothing(instruction, later);
        for (Token result : instruction.results()) {
            if (result.isRead() && !overwritten.contains(result)) return true;
        }
        return false;
    }

    /** The assembler crashes, and takes the process with it, on two such jumps in a row that test the same. */
    private static boolean skipsNothing(Instruction jump, List<Instruction> later) {
        if (jump.effect() != Instruction.Effect.BRANCH) return false;
        for (int i = later.size() - 1; i >= 0; i--) {
            Instruction next = later.get(i);
            if (next.effect() == Instruction.Effect.COMMENT) continue;
            if (next.effect() != Instruction.Effect.LABEL) return false;
            if (jump.jumpsTo(next)) return true;
        }
        return false;
    }

    private static void keep(Instruction instruction, Set<Token> overwritten, List<Instruction> kept) {
        kept.add(instruction);
        if (instruction.effect() == Instruction.Effect.BRANCH) overwritten.clear();
        for (Token result : instruction.results()) {
            if (result.isHome()) overwritten.add(result);
        }
        for (Token source : instruction.sources()) {
            source.markRead();
            if (source.isHome()) overwritten.remove(source);
        }
    }
}
