package dev.kernelsmith.standin;

import java.util.ArrayList;
import java.util.List;

/** A graph that takes nodes. CUDA would run those side by side that do not follow each other, so here they must be a chain. */
final class GraphDraft implements Card.Resource {
    private final List<Runnable> nodes = new ArrayList<>();
    private long last;

    synchronized long add(long after, Runnable work) {
        Refusal.requireValue(after == last, "the node does not follow the graph's last");
        nodes.add(work);
        last = Card.newHandle();
        return last;
    }

    synchronized ExecutableGraph instantiate() {
        Refusal.requireValue(!nodes.isEmpty(), "the graph is empty");
        return new ExecutableGraph(List.copyOf(nodes));
    }

    @Override
    public void destroy() {}

    @Override
    public String describe() {
        return "a graph";
    }
}
