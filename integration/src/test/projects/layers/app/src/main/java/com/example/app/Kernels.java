package com.example.app;

import com.example.app.steps.Steps;
import com.example.library.Curves;
import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;

final class Kernels {
    private static final Point[] CORNERS = {new Point(1, 2), new Point(3, 5)};

    private Kernels() {}

    static String name() {
        return Names.of();
    }

    @Kernel
    static void mix(@GlobalId int i, Point[] points, int[] out) {
        out[i] = Helper.scale(i) + Helper.weight(Mode.values()[i % 3]) + Steps.of(i) + Curves.bend(i) + Limits.START;
        out[i] += points[i].x() * CORNERS[i % 2].y();
    }
}
