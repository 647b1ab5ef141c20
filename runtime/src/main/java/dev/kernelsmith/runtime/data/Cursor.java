package dev.kernelsmith.runtime.data;

/** A place in an array of words, at which primitives are read and written as the kernel format has them. */
final class Cursor {
    private final int[] words;
    private int at;

    Cursor(int[] words, int at) {
        this.words = words;
        this.at = at;
    }

    int at() {
        return at;
    }

    boolean getBoolean() {
        return getInt() != 0;
    }

    byte getByte() {
        return (byte) getInt();
    }

    short getShort() {
        return (short) getInt();
    }

    char getChar() {
        return (char) getInt();
    }

    int getInt() {
        return words[at++];
    }

    float getFloat() {
        return Float.intBitsToFloat(getInt());
    }

    long getLong() {
        long low = Integer.toUnsignedLong(getInt());
        return (long) getInt() << Integer.SIZE | low;
    }

    double getDouble() {
        return Double.longBitsToDouble(getLong());
    }

    void putBoolean(boolean value) {
        putInt(value ? 1 : 0);
    }

    void putByte(byte value) {
        putInt(value);
    }

    void putShort(short value) {
        putInt(value);
    }

    void putChar(char value) {
        putInt(value);
    }

    void putInt(int value) {
        words[at++] = value;
    }

    void putFloat(float value) {
        putInt(Float.floatToRawIntBits(value));
    }

    void putLong(long value) {
        putInt((int) value);
        putInt((int) (value >>> Integer.SIZE));
    }

    void putDouble(double value) {
        putLong(Double.doubleToRawLongBits(value));
    }
}
