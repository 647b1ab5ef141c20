package com.example.app.steps;

/** Two calls away from the kernel, whose launcher may not even name this class. */
final class Hidden {
    private Hidden() {}

    static int step(int i) {
        return i + 1;
    }
}
