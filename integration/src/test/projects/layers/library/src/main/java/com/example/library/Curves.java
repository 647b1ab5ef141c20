package com.example.library;

public final class Curves {
    private Curves() {}

    public static int bend(int x) {
        return 3 * x;
    }
}
