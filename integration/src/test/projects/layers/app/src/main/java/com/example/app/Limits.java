package com.example.app;

interface Limits {
    int START = 7;
}
