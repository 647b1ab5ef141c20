package com.example.app;

final class Names {
    static String of() {
        return "mix";
    }
}
