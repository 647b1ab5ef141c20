package dev.kernelsmith.processor.javac;

import java.util.concurrent.ThreadFactory;

/** Makes the threads that the compiler runs on. Parsers and passes recurse, and the limits on depth assume this stack. */
public final class DeepThreads implements ThreadFactory {
    private static final long STACK_BYTES = 256L << 20;

    @Override
    public Thread newThread(Runnable task) {
        return new Thread(null, task, "kernelsmith-processor", STACK_BYTES);
    }
}
