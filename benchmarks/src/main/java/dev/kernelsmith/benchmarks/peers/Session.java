package dev.kernelsmith.benchmarks.peers;

/** One peer's hold on a device for the length of one measurement. */
public interface Session extends AutoCloseable {
    /** Names the device. */
    String device();

    /** Waits for every launch so far. */
    void finish();

    /** Copies the outputs back into the workload's own arrays. */
    void readOutputs();

    @Override
    void close();
}
