package com.example.app.steps;

public final class Steps {
    private Steps() {}

    public static int of(int i) {
        return Hidden.step(i);
    }
}
