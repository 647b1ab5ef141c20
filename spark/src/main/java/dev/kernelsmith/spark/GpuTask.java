package dev.kernelsmith.spark;

import dev.kernelsmith.runtime.Gpu;
import dev.kernelsmith.runtime.GpuException;
import java.util.concurrent.Callable;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.TaskCompletionListener;

/**
 * One attempt at a task, on a {@link Gpu} that other tasks share.
 *
 * <p>A queued launch's fault waits for the thread that launched it, and Spark reuses its threads. So each piece of the
 * user's code, however it ends, is followed by a wait that takes its faults. Otherwise they would fail the next task.
 */
final class GpuTask {
    private final TaskContext context;
    private final Gpu gpu;

    GpuTask(TaskContext context, Gpu gpu) {
        this.context = context;
        this.gpu = gpu;
    }

    Gpu gpu() {
        return gpu;
    }

    /** Runs the user's code, unless the task has been killed, and waits for what it has queued. */
    <V> V run(Callable<V> code) {
        if (context.isInterrupted()) {
            throw new TaskKilledException();
        }
        return settled(code);
    }

    <S extends AutoCloseable> S closeAtEnd(S state) {
        TaskCompletionListener closer = ended -> settled(() -> {
            state.close();
            return state;
        });
        context.addTaskCompletionListener(closer);
        return state;
    }

    @SuppressWarnings("try") // The resource is only there to be closed.
    private <V> V settled(Callable<V> code) {
        try (Wait wait = this::finishUninterruptibly) {
            return code.call();
        } catch (RuntimeException e) {
            throw e;
        } catch (Exception e) {
            if (e instanceof InterruptedException) {
                Thread.currentThread().interrupt();
            }
            throw new IllegalStateException("A function of GpuBatches threw " + e, e);
        }
    }

    private void finishUninterruptibly() {
        boolean interrupted = false;
        try {
            while (true) {
                interrupted |= Thread.interrupted();
                try {
                    gpu.finish();
                    return;
                } catch (GpuException e) {
                    if (!(e.getCause() instanceof InterruptedException)) {
                        throw e;
                    }
                }
            }
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** As a resource, so that what it throws does not hide the code's own exception. */
    private interface Wait extends AutoCloseable {
        @Override
        void close();
    }
}
