package dev.kernelsmith.conformance.types;

import dev.kernelsmith.annotation.GlobalId;
import dev.kernelsmith.annotation.Kernel;
import dev.kernelsmith.conformance.harness.KernelTable;

/** Enums as locals, scalars, array elements and fields of records. */
class EnumsTest extends KernelTable {
    enum Turn {
        LEFT,
        STRAIGHT,
        RIGHT;

        Turn opposite() {
            return this == LEFT ? RIGHT : this == RIGHT ? LEFT : this;
        }
    }

    enum Material {
        AIR(0, 0.25f),
        WATER(3, 1.5f),
        GLASS(-7, 2),
        STEEL(100, 8);

        final int cost;
        private final float density;

        Material(int cost, float density) {
            this.cost = cost;
            this.density = density;
        }

        float mass(float volume) {
            return density * volume;
        }
    }

    record Cell(Material material, Turn turn, int age) {}

    static final Turn PREFERRED = Turn.valueOf("RIGHT");

    @Kernel
    static void comparedAndStored(@GlobalId int i, Turn wanted, Turn[] turns, int[] out) {
        out[i] = (turns[i] == wanted ? 1 : 0) + (turns[i] != PREFERRED ? 2 : 0) + turns[i].ordinal() * 4;
        if (i % 2 == 0) turns[i] = turns[i].opposite();
    }

    @Kernel
    static void switchedOn(@GlobalId int i, Turn[] turns, Material[] materials, int[] out) {
        int v = switch (turns[i]) {
            case LEFT -> 1;
            case STRAIGHT -> 20;
            case RIGHT -> 300;
        };
        switch (materials[i]) {
            case STEEL:
                v *= 2;
            case AIR:
                v++;
                break;
            default:
                v = -v;
        }
        out[i] = v;
    }

    @Kernel
    static void withFields(@GlobalId int i, Material[] materials, float[] x, float[] out) {
        out[i] = materials[i].mass(x[i]) + materials[i].cost + Material.GLASS.cost;
    }

    @Kernel
    static void inRecordsAndLocalArrays(@GlobalId int i, Cell[] cells) {
        Turn[] order = {Turn.RIGHT, cells[i].turn(), Turn.LEFT};
        cells[i] = new Cell(cells[i].age() > 0 ? Material.WATER : cells[i].material(), order[i % 3], i);
    }
}
