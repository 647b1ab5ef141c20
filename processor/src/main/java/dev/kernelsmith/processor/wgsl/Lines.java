package dev.kernelsmith.processor.wgsl;

/** Indented text. */
final class Lines {
    private final StringBuilder text = new StringBuilder();
    private int depth;

    int depth() {
        return depth;
    }

    void add(String line) {
        for (int level = line.isEmpty() ? 0 : depth; level > 0; level--) text.append("    ");
        text.append(line).append('\n');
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
