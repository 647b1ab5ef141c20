package dev.kernelsmith.format;

/**
 * The numbers of a kernel's storage bindings.
 *
 * @param arrays the array parameters whose access is not {@link Access#NONE}
 * @param tables the tables, and after them any scratch buffer for the {@link Parts} of a result
 */
public record Bindings(int arrays, int tables) {
    /** That of the fault records, which a kernel without fault sites leaves unused. */
    public static final int FAULTS = 0;

    /** {@return that of the bound array parameter with this index} */
    public int array(int index) {
        return FAULTS + 1 + index;
    }

    public int table(int index) {
        return array(arrays) + index;
    }

    /** {@return that of the print buffer, in a kernel that prints} */
    public int prints() {
        return table(tables);
    }
}
