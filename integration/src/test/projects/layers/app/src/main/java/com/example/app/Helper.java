package com.example.app;

final class Helper {
    private static final int OFFSET = Units.UNIT + 1;

    private Helper() {}

    static int scale(int i) {
        return Factors.FACTOR * i + OFFSET;
    }

    static int weight(Mode mode) {
        switch (mode) {
            case SLOW:
                return 100;
            default:
                return 0;
        }
    }
}
