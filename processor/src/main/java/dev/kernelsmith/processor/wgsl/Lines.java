package dev.kernelsmith.processor.wgsl;

/** Indented text. */
final class Lines {
    private final StringBuilder text = new StringBuilder();
    private int depth;

    int depth() {
        return depth;
    }

    void add(String line) {
        text.append("    ".repeat(line.isEmpty() ? 0 : depth)).append(line).append('\n');
    }

    void indented(Runnable body) {
        depth++;
        body.run();
        depth--;
    }

    void braced(String head, Runnable body) {
        add(head + " {");
        indented(body);
        add("}");
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
