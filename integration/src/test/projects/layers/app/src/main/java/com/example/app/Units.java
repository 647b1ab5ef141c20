package com.example.app;

interface Units {
    int UNIT = 4;
}
