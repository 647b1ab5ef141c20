package dev.kernelsmith.standin;

import java.util.List;

/** The nodes that a graph had when it was instantiated. Each finds out at its turn whether its memory is still there. */
final class ExecutableGraph implements Card.Resource {
    private final List<Runnable> nodes;
    private volatile boolean isDestroyed;

    ExecutableGraph(List<Runnable> nodes) {
        this.nodes = nodes;
    }

    void launch(Stream stream) {
        stream.add(() -> {
            nodes.forEach(Runnable::run);
            if (isDestroyed)
                throw Refusal.misuse(Status.LAUNCH_FAILED, "a graph was destroyed before its launch ended");
        });
    }

    @Override
    public void destroy() {
        isDestroyed = true;
    }

    @Override
    public String describe() {
        return "an executable graph";
    }
}
