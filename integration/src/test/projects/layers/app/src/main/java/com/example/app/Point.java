package com.example.app;

record Point(int x, int y) {}
