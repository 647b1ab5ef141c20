package com.example.app;

interface Factors {
    int FACTOR = 2;
}
