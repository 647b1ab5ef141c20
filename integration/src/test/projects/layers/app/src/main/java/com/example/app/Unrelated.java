package com.example.app;

final class Unrelated {
    int number() {
        return 1;
    }
}
