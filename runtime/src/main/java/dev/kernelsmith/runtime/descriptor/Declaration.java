package dev.kernelsmith.runtime.descriptor;

/**
 * A parameter as the kernel method declares it, or a component of one that is a record of arrays.
 *
 * @param name for a component, its path, such as {@code a.value}
 * @param parameter its place among {@link KernelDescriptor#parameters}, or -1 for a record of arrays, whose components
 *     are there instead
 */
public record Declaration(String name, Class<?> type, int parameter) {
    public boolean isRecordOfArrays() {
        return parameter < 0;
    }

    /** {@return the last name in the path} */
    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }
}
