package dev.kernelsmith.standin;

import dev.kernelsmith.standin.ptx.Entry;
import dev.kernelsmith.standin.ptx.code.PtxException;
import dev.kernelsmith.standin.ptx.code.Size;
import java.util.List;

/** An entry point that can be launched, within the limits of a card. */
final class EntryPoint implements Card.Resource {
    private final Card card;
    private final Entry entry;
    private volatile int mostDynamicShared;
    private volatile boolean isUnloaded;

    EntryPoint(Card card, Entry entry) {
        this.card = card;
        this.entry = entry;
        mostDynamicShared = Machine.SHARED_BYTES_UNASKED - entry.staticSharedBytes();
    }

    int parameterBytes() {
        return entry.parameterSizes().get(0);
    }

    void allowDynamicShared(int bytes) {
        Refusal.requireValue(
                bytes >= 0 && bytes <= card.machine.sharedBytes() - entry.staticSharedBytes(),
                "the device does not have " + bytes + " bytes of dynamic shared memory");
        mostDynamicShared = bytes;
    }

    /** Checks a launch, and returns what does it. */
    Runnable launch(Size grid, int threads, int dynamicShared, byte[] parameter) {
        Refusal.requireValue(
                Math.min(grid.x(), Math.min(grid.y(), grid.z())) > 0
                        && Math.max(grid.y(), grid.z()) <= Machine.BLOCKS_ALONG_Y_AND_Z,
                "a grid of " + grid);
        Refusal.requireValue(threads > 0 && threads <= Machine.THREADS_IN_A_BLOCK, "a block of " + threads);
        Refusal.requireValue(
                dynamicShared >= 0 && dynamicShared <= mostDynamicShared,
                dynamicShared + " bytes of dynamic shared memory, where the function may have " + mostDynamicShared);
        return () -> run(grid, Size.of(threads), dynamicShared, parameter);
    }

    private void run(Size grid, Size block, int dynamicShared, byte[] parameter) {
        try {
            entry.run(grid, block, dynamicShared, List.of(parameter), this::mayGoOn);
        } catch (PtxException e) {
            if (card.isDead()) return;
            if (!isUnloaded) throw Refusal.misuse(status(e.kind()), String.valueOf(e.getMessage()));
        }
        if (isUnloaded)
            throw Refusal.misuse(Status.LAUNCH_FAILED, entry.name() + " was unloaded before its launch ended");
    }

    private boolean mayGoOn(long steps) {
        return steps <= card.machine.stepLimit() && !isUnloaded && !card.isDead();
    }

    private static Status status(PtxException.Kind kind) {
        return switch (kind) {
            case STRAY_ACCESS -> Status.ILLEGAL_ADDRESS;
            case MISALIGNED_ACCESS -> Status.MISALIGNED_ADDRESS;
            case STOPPED -> Status.LAUNCH_TIMEOUT;
            default -> Status.LAUNCH_FAILED;
        };
    }

    @Override
    public void destroy() {
        isUnloaded = true;
    }

    @Override
    public String describe() {
        return "the function " + entry.name();
    }
}
