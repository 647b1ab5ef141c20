package dev.kernelsmith.processor.bytecode.instructions;

import dev.kernelsmith.processor.front.model.Value;
import java.util.List;

/** What a place on the JVM's stack holds while a method is translated. */
public sealed interface Operand {
    /** A value of the kernel language. */
    record Plain(Value value) implements Operand {}

    /** An object whose constructor has yet to run. */
    record Blank(String className) implements Operand {}

    /** The text in a {@code StringBuilder} that javac has made for a concatenation. */
    record Builder(Value.Text text) implements Operand {}

    /** The array for the values of a format, while it is being filled. */
    record Objects(List<Value> elements) implements Operand {}

    /** An array of arrays, while its initialiser makes the rows one by one. */
    record Rows(String name, int length, List<Value.View> rows) implements Operand {}

    /** javac's table for a switch on an enum: the number of the case for each ordinal. */
    record SwitchMap(List<Integer> cases) implements Operand {}

    /** The other things that can be on the stack. */
    enum Special implements Operand {
        /** {@code this}, in a constructor. */
        UNFINISHED,
        STANDARD_OUTPUT
    }
}
