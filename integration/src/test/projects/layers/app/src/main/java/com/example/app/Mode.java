package com.example.app;

enum Mode { SLOW, STEADY, FAST }
