package dev.kernelsmith.processor.source;

import dev.kernelsmith.format.KernelFormat;
import dev.kernelsmith.processor.diagnostic.CompileError;
import dev.kernelsmith.processor.diagnostic.Finding;
import dev.kernelsmith.processor.diagnostic.Limit;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.diagnostic.Problem;
import dev.kernelsmith.processor.front.Operations;
import dev.kernelsmith.processor.front.emit.Emitter;
import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.front.model.Value;
import dev.kernelsmith.processor.source.names.ParsedClasses;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of one kernel's or library routine's translation, across all the helpers that it inlines. */
public final class Translation {
    private final Operations operations;
    private final SourceLibrary library;
    private final @Nullable Location pinned;
    private final int recursionDepth;
    private final Deque<Object> active = new ArrayDeque<>();
    private final Map<List<Object>, Finding> findings = new LinkedHashMap<>();
    private final ParsedClasses parsedClasses = new ParsedClasses();
    private long size;
    private int attempts;

    /** @param pinned the user's call, to which all of an inlined library method is attributed */
    Translation(Operations operations, SourceLibrary library, @Nullable Location pinned, int recursionDepth) {
        this.recursionDepth = recursionDepth;
        this.operations = operations;
        this.library = library;
        this.pinned = pinned;
    }

    public Operations operations() {
        return operations;
    }

    public SourceLibrary library() {
        return library;
    }

    public ParsedClasses parsedClasses() {
        return parsedClasses;
    }

    @Nullable
    Location pinned() {
        return pinned;
    }

    /** Counts one more piece of syntax. Helpers that each call the next twice would otherwise take for ever. */
    public void spend(Location at) {
        if (!Limit.CODE_SIZE.allows(size)) throw new CompileError(List.of());
        Limit.CODE_SIZE.check(++size, at.outermost());
    }

    /**
     * Translates a method's body, or a fault if that would be a recursion deeper than the kernel allows.
     *
     * @param identity equal for two calls only if one inside the other is a recursion
     */
    public Value inside(Object identity, String method, JavaType result, Location call, Supplier<Value> translation) {
        if (Collections.frequency(active, identity) > recursionDepth) {
            if (recursionDepth == 0) throw Problem.RECURSION.at(call, method);
            return operations.failInstead(
                    result, StackOverflowError.class.getName() + ": " + KernelFormat.tooDeep(recursionDepth), call);
        }
        Limit.CALL_DEPTH.check(active.size(), call);
        active.push(identity);
        try {
            return translation.get();
        } finally {
            active.pop();
        }
    }

    /** {@return whether the code that is being translated only makes an exception} */
    public boolean isThrowing() {
        return attempts > 0;
    }

    /** Translates such code. {@return nothing if a GPU cannot run it, and then adds no statements} */
    public Optional<Value> attempt(Supplier<Value> translation) {
        attempts++;
        try {
            Emitter.Captured<Value> made = operations.emitter().capture(translation);
            operations.emitter().addAll(made.code());
            return Optional.of(made.result());
        } catch (CompileError error) {
            if (!Limit.CODE_SIZE.allows(size)) throw error;
            return Optional.empty();
        } finally {
            attempts--;
        }
    }

    /** Runs a step, noting its errors so that those of later steps are found too. */
    public void recover(Runnable step) {
        try {
            step.run();
        } catch (CompileError error) {
            if (isThrowing()) throw error;
            if (!Limit.CODE_SIZE.allows(size) && error.findings().isEmpty() && active.size() > 1) throw error;
            for (Finding finding : error.findings()) {
                findings.putIfAbsent(
                        List.of(finding.message(), finding.location().anchor()), finding);
            }
        }
    }

    /** Throws all that has been noted. */
    public void finish() {
        if (!findings.isEmpty()) throw new CompileError(List.copyOf(findings.values()));
    }
}
