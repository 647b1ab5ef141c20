package dev.kernelsmith.runtime.jvm.bytecode;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;

/**
 * The graph of a method's instructions, with its loops and the places where branches meet again.
 *
 * <p>A path that can only throw, such as a failed {@code assert}, ends the launch. So it parts no invocations, and only
 * {@link #successors} and {@link #predecessors} include it.
 */
public final class ControlFlow {
    private final int exit;
    private final List<Set<Integer>> successors = new ArrayList<>();
    private final List<Set<Integer>> predecessors = new ArrayList<>();
    private final List<Integer> forwardOrder;
    private final int[] rank;
    private final int[] postDominators;
    private final Map<Integer, BitSet> loops = new TreeMap<>();

    ControlFlow(List<AbstractInsnNode> instructions, ToIntFunction<LabelNode> indexOf) {
        exit = instructions.size();
        for (int node = 0; node <= exit; node++) {
            successors.add(new LinkedHashSet<>());
            predecessors.add(new LinkedHashSet<>());
        }
        for (int node = 0; node < exit; node++) {
            AbstractInsnNode instruction = instructions.get(node);
            for (LabelNode target : Instructions.targets(instruction)) {
                link(node, indexOf.applyAsInt(target));
            }
            if (Instructions.isReturn(instruction)) {
                link(node, exit);
            } else if (Instructions.fallsThrough(instruction)) {
                link(node, node + 1);
            }
        }
        forwardOrder = reversePostorder(0, successors);
        rank = ranks(forwardOrder);
        postDominators = findPostDominators();
        findLoops();
    }

    /** The node that every return leads to. It is no instruction. */
    public int exit() {
        return exit;
    }

    public Set<Integer> successors(int node) {
        return successors.get(node);
    }

    public Set<Integer> predecessors(int node) {
        return predecessors.get(node);
    }

    /** The successors from which the method can return. */
    public List<Integer> ways(int node) {
        return successors(node).stream()
                .filter(next -> postDominators[next] >= 0)
                .toList();
    }

    /** Whether the method cannot return from this node. */
    public boolean onlyThrows(int node) {
        return postDominators[node] < 0;
    }

    /** All nodes, each after its predecessors but those that close a loop. */
    public List<Integer> forwardOrder() {
        return forwardOrder;
    }

    public boolean closesLoop(int from, int to) {
        return rank[to] <= rank[from];
    }

    /** The earliest node that this one jumps back to, or -1. Every cycle has such a jump. */
    public int backwardTarget(int node) {
        int earliest = successors(node).stream().min(Integer::compare).orElse(exit);
        return earliest <= node ? earliest : -1;
    }

    /** The first later node that all ways from this one pass. */
    public int reunion(int node) {
        return postDominators[node] < 0 ? exit : postDominators[node];
    }

    /** The nodes between a branch and its reunion. A branch that leaves a loop is among its own. */
    public BitSet controlledBy(int branch) {
        BitSet reached = new BitSet();
        Deque<Integer> pending = new ArrayDeque<>(ways(branch));
        while (!pending.isEmpty()) {
            int node = pending.pop();
            if (node != reunion(branch) && !reached.get(node)) {
                reached.set(node);
                pending.addAll(ways(node));
            }
        }
        return reached;
    }

    /** The nodes of each loop, by its head. */
    public Map<Integer, BitSet> loops() {
        return loops;
    }

    private void link(int from, int to) {
        successors.get(from).add(to);
        predecessors.get(to).add(from);
    }

    /** The iterative algorithm of Cooper, Harvey and Kennedy, on the reversed graph. */
    private int[] findPostDominators() {
        List<Integer> order = reversePostorder(exit, predecessors);
        int[] position = ranks(order);
        int[] found = new int[exit + 1];
        Arrays.fill(found, -1);
        found[exit] = exit;
        for (boolean changed = true; changed; ) {
            changed = false;
            for (int node : order.subList(1, order.size())) {
                int common = -1;
                for (int next : successors(node)) {
                    if (found[next] >= 0) {
                        common = common < 0 ? next : commonAncestor(common, next, found, position);
                    }
                }
                changed |= found[node] != common;
                found[node] = common;
            }
        }
        return found;
    }

    private static int commonAncestor(int first, int second, int[] parents, int[] position) {
        int a = first;
        int b = second;
        while (a != b) {
            if (position[a] > position[b]) {
                a = parents[a];
            } else {
                b = parents[b];
            }
        }
        return a;
    }

    private void findLoops() {
        for (int head : forwardOrder) {
            Deque<Integer> pending = new ArrayDeque<>();
            predecessors(head).stream().filter(from -> closesLoop(from, head)).forEach(pending::add);
            if (!pending.isEmpty()) {
                BitSet body = new BitSet();
                body.set(head);
                while (!pending.isEmpty()) {
                    int node = pending.pop();
                    if (!body.get(node)) {
                        body.set(node);
                        pending.addAll(predecessors(node));
                    }
                }
                loops.put(head, body);
            }
        }
    }

    private int[] ranks(List<Integer> order) {
        int[] ranks = new int[exit + 1];
        for (int i = 0; i < order.size(); i++) {
            ranks[order.get(i)] = i;
        }
        return ranks;
    }

    private static List<Integer> reversePostorder(int start, List<Set<Integer>> edges) {
        record Visit(int node, Iterator<Integer> rest) {}
        Deque<Integer> order = new ArrayDeque<>();
        BitSet seen = new BitSet();
        Deque<Visit> path = new ArrayDeque<>();
        seen.set(start);
        path.push(new Visit(start, edges.get(start).iterator()));
        while (!path.isEmpty()) {
            Iterator<Integer> rest = path.element().rest();
            if (!rest.hasNext()) {
                order.push(path.pop().node());
                continue;
            }
            int next = rest.next();
            if (!seen.get(next)) {
                seen.set(next);
                path.push(new Visit(next, edges.get(next).iterator()));
            }
        }
        return List.copyOf(order);
    }
}
