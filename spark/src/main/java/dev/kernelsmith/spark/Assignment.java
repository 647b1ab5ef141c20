package dev.kernelsmith.spark;

import dev.kernelsmith.runtime.GpuException;
import java.util.Optional;
import org.apache.spark.SparkConf;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.resource.ResourceInformation;

/** Reads which GPU Spark has given a task. */
final class Assignment {
    private static final String RESOURCE = "gpu";
    private static final String EXECUTOR_AMOUNT = "spark.executor.resource.gpu.amount";
    private static final String TASK_AMOUNT = "spark.task.resource.gpu.amount";
    /** The id of the executor in local mode, which has no resources whatever the settings say. */
    private static final String LOCAL_EXECUTOR = "driver";

    private Assignment() {}

    /**
     * The task's first address, or none where Spark does not schedule GPUs.
     *
     * @throws GpuException if it does, but has given this task none
     */
    static Optional<String> addressFor(TaskContext task) {
        ResourceInformation assigned = task.resourcesJMap().get(RESOURCE);
        if (assigned != null && assigned.addresses().length > 0) {
            return Optional.of(assigned.addresses()[0]);
        }
        SparkEnv executor = SparkEnv.get();
        if (!executor.executorId().equals(LOCAL_EXECUTOR)) {
            checkNoneAreScheduled(executor.conf());
        }
        return Optional.empty();
    }

    static void checkNoneAreScheduled(SparkConf settings) {
        if (settings.getDouble(EXECUTOR_AMOUNT, 0) > 0) {
            throw new GpuException(
                    EXECUTOR_AMOUNT + " is set, but Spark has assigned no GPU to this task, so any that it"
                            + " took could be another executor's. Set " + TASK_AMOUNT + ", for example to 0.25.");
        }
    }
}
