package dev.kernelsmith.runtime.webgpu;

import java.nio.ByteBuffer;
import java.util.List;

/** Primitives as the kernel format has them: one word, or two with the low one first. */
final class Values {
    private Values() {}

    static int words(Class<?> type) {
        return type == long.class || type == double.class ? 2 : 1;
    }

    /** The bits of a boxed primitive, widened as Java does. */
    static long bits(Object value) {
        if (value instanceof Float number) {
            return Float.floatToRawIntBits(number);
        } else if (value instanceof Double number) {
            return Double.doubleToRawLongBits(number);
        } else if (value instanceof Number number) {
            return number.longValue();
        } else if (value instanceof Character character) {
            return character;
        }
        return (Boolean) value ? 1 : 0;
    }

    /** Writes a boxed primitive at an index, and returns the index after it. */
    static int put(Object value, int[] words, int index) {
        long bits = bits(value);
        words[index] = (int) bits;
        if (value instanceof Long || value instanceof Double) {
            words[index + 1] = (int) (bits >>> 32);
            return index + 2;
        }
        return index + 1;
    }

    /** Reads one value of each type from little-endian bytes. */
    static Object[] read(List<Class<?>> types, ByteBuffer bytes) {
        Object[] values = new Object[types.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = read(types.get(i), bytes);
        }
        return values;
    }

    private static Object read(Class<?> type, ByteBuffer bytes) {
        return switch (type.getName()) {
            case "boolean" -> bytes.getInt() != 0;
            case "byte" -> (byte) bytes.getInt();
            case "short" -> (short) bytes.getInt();
            case "char" -> (char) bytes.getInt();
            case "int" -> bytes.getInt();
            case "float" -> bytes.getFloat();
            case "long" -> bytes.getLong();
            case "double" -> bytes.getDouble();
            default -> throw new IllegalArgumentException("A kernel has no values of type " + type.getTypeName());
        };
    }
}
