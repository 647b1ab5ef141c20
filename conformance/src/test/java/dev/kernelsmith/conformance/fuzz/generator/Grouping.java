package dev.kernelsmith.conformance.fuzz.generator;

import java.util.ArrayList;
import java.util.List;

/** Gathers neighbouring parameters of a kernel into random records, and gives its body the old names back. */
final class Grouping {
    private static final int DEEPEST = 3;

    private final Dice dice;
    private final StringBuilder records = new StringBuilder();
    private final StringBuilder prologue = new StringBuilder();
    private final String parameters;
    private int count;

    Grouping(long seed, String original) {
        dice = new Dice(seed * 31 + 17);
        List<String> declared = new ArrayList<>();
        List<String> run = new ArrayList<>();
        for (String parameter : original.split(", ", -1)) {
            if (parameter.startsWith("@")) {
                declared.addAll(group(run, "", 0));
                run.clear();
                declared.add(parameter);
            } else {
                run.add(parameter);
            }
        }
        declared.addAll(group(run, "", 0));
        parameters = String.join(", ", declared);
    }

    String records() {
        return records.toString();
    }

    String parameters() {
        return parameters;
    }

    /** Declares a local variable for each parameter that has become a component. */
    String prologue() {
        return prologue.toString();
    }

    /** Returns what is declared in place of the members, which the expression {@code owner} holds unless it is empty. */
    private List<String> group(List<String> members, String owner, int depth) {
        List<String> declared = new ArrayList<>();
        for (int from = 0; from < members.size(); ) {
            if (depth == DEEPEST || (depth == 0 ? from > 0 && dice.oneIn(4) : !dice.oneIn(4))) {
                String member = members.get(from++);
                if (depth > 0) prologue.append(member + " = " + access(owner, member.replaceAll(".* ", "")) + ";\n");
                declared.add(member);
                continue;
            }
            int to = from + 1 + dice.below(members.size() - from);
            int number = count++;
            List<String> components = group(members.subList(from, to), access(owner, "group" + number), depth + 1);
            records.append("public record Group" + number + "(" + String.join(", ", components) + ") {}\n");
            declared.add("Group" + number + " group" + number);
            from = to;
        }
        return declared;
    }

    private String access(String owner, String name) {
        return owner.isEmpty() ? name : owner + "." + name + (dice.oneIn(3) ? "" : "()");
    }
}
