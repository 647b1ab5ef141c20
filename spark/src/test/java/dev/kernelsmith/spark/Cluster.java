package dev.kernelsmith.spark;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** A driver in this JVM, and executors in processes of their own that find their programs in a folder first. */
final class Cluster implements AutoCloseable {
    private final Path folder;
    private final JavaSparkContext spark;
    private final List<Process> executors = new ArrayList<>();

    Cluster(Path folder, SparkConf settings) {
        this.folder = folder;
        spark = new JavaSparkContext(settings);
    }

    JavaSparkContext spark() {
        return spark;
    }

    /** Starts an executor with these GPUs, which it is told of as by a standalone worker. */
    Process start(String... addresses) throws IOException {
        int id = executors.size();
        Path resources = Files.writeString(
                folder.resolve("resources-" + id + ".json"), """
                [{"id": {"componentName": "spark.executor", "resourceName": "gpu"}, "addresses": ["%s"]}]
                """.formatted(String.join("\", \"", addresses)));
        SparkConf settings = spark.getConf();
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of(
                "-Dspark.test.log=warn",
                "-cp",
                System.getProperty("java.class.path"),
                "org.apache.spark.executor.CoarseGrainedExecutorBackend",
                "--driver-url",
                "spark://CoarseGrainedScheduler@127.0.0.1:" + settings.get("spark.driver.port"),
                "--executor-id",
                Integer.toString(id),
                "--bind-address",
                "127.0.0.1",
                "--hostname",
                "127.0.0.1",
                "--cores",
                settings.get("spark.executor.cores"),
                "--app-id",
                spark.sc().applicationId(),
                "--resourcesFile",
                resources.toString()));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log(id).toFile());
        builder.environment().merge("PATH", folder.toString(), (rest, first) -> first + File.pathSeparator + rest);
        executors.add(builder.start());
        return executors.get(id);
    }

    void awaitExecutors() throws Exception {
        Fixtures.await("the executors to register", () -> {
            for (int id = 0; id < executors.size(); id++) {
                if (!executors.get(id).isAlive()) {
                    throw new AssertionError("An executor has ended:\n" + Files.readString(log(id)));
                }
            }
            return spark.sc().getExecutorIds().size() == executors.size();
        });
    }

    @Override
    public void close() {
        executors.forEach(Process::destroyForcibly);
        executors.forEach(executor -> executor.onExit().join());
        spark.close();
    }

    private Path log(int id) {
        return folder.resolve("executor-" + id + ".log");
    }
}
