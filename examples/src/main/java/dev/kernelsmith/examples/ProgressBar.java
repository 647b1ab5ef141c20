package dev.kernelsmith.examples;

import java.io.PrintStream;

/** Shows how far a job has come: in one line on a terminal, and in a line for each quarter in a log. */
public final class ProgressBar {
    private static final int WIDTH = 40;

    private final PrintStream out;
    private final boolean terminal;
    private final int total;
    private int shownPercent;

    @SuppressWarnings("SystemConsoleNull") // On JDK 22 to 24 a log gets the terminal's form, which does no harm.
    public ProgressBar(PrintStream out, int total) {
        this(out, System.console() != null, total);
    }

    ProgressBar(PrintStream out, boolean terminal, int total) {
        this.out = out;
        this.terminal = terminal;
        this.total = total;
        if (terminal) draw(0);
    }

    public void show(int done) {
        int percent = (int) (100L * done / total);
        int step = terminal ? 1 : 25;
        if (percent / step > shownPercent / step) draw(percent);
    }

    private void draw(int percent) {
        shownPercent = percent;
        int filled = WIDTH * percent / 100;
        out.printf("%s[%s%s] %3d%%", terminal ? "\r" : "", "#".repeat(filled), ".".repeat(WIDTH - filled), percent);
        if (!terminal || percent == 100) out.println();
        out.flush();
    }
}
