package dev.kernelsmith.conformance.fuzz;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.kernelsmith.conformance.harness.Classes;
import dev.kernelsmith.conformance.harness.Device;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.LongStream;

/** Compares seeded random kernels with plain Java on the selected devices, and shrinks those that differ. */
public final class RandomKernels {
    private static final String USAGE =
            """
            RandomKernels show FIRST_SEED COUNT        prints the kernels
            RandomKernels run FIRST_SEED COUNT         compiles, runs and shrinks them
            RandomKernels pack FIRST_SEED COUNT JAR    compiles them into a jar
            RandomKernels run FIRST_SEED COUNT JAR     runs them from that jar, without a compiler
            -Dconformance.builds=%s
            -Dconformance.devices=software,jvm,checked  -Dconformance.threads=CORES  -Dconformance.shrinkSeconds=60
            """.formatted(Arrays.stream(Build.values()).map(Build::toString).collect(joining(",")));

    private RandomKernels() {}

    /** Exits with 1 if a kernel differs, and with 2 after bad arguments. */
    public static void main(String[] arguments) throws IOException {
        String command = String.join(" ", arguments);
        if (!command.matches("(show|run) \\d{1,15} \\d{1,7}|(pack|run) \\d{1,15} \\d{1,7} .+")
                || arguments.length > 4) {
            System.err.print(USAGE);
            System.exit(2);
        }
        long first = Long.parseLong(arguments[1]);
        int count = Integer.parseInt(arguments[2]);
        if (arguments[0].equals("show")) {
            LongStream.range(first, first + count)
                    .forEach(seed -> System.out.println(Program.generate(seed).source("Random" + seed)));
            return;
        }
        List<Batch> batches = builds().stream()
                .flatMap(build -> Batch.covering(first, count, build).stream())
                .sorted(Comparator.comparingLong(
                        batch -> batch.programs().get(0).seed()))
                .toList();
        if (arguments[0].equals("pack")) {
            pack(batches, Path.of(arguments[3]));
            return;
        }
        int failures;
        if (arguments.length == 3) {
            Duration limit = Duration.ofSeconds(Long.getLong("conformance.shrinkSeconds", 60));
            failures = report(
                    batches,
                    batch -> batch.compileAndRun(Device.selected()).stream()
                            .map(failure -> failure.shrunk(limit))
                            .toList());
        } else {
            try (Classes classes = Classes.in(Path.of(arguments[3]))) {
                failures = report(batches, batch -> batch.run(classes, Device.selected()));
            }
        }
        System.out.println(
                count + " kernels, built " + builds() + ", on " + Device.selected() + ": " + failures + " failures");
        System.exit(failures == 0 ? 0 : 1);
    }

    static void pack(List<Batch> batches, Path jar) throws IOException {
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
            for (Batch batch : batches) {
                try (Classes classes = Classes.temporary()) {
                    assertThat(batch.build().compile(batch.programs(), classes))
                            .as("errors in %s", batch)
                            .isEmpty();
                    for (Path file : classes.files()) {
                        if (file.toString().endsWith(".java")) continue;
                        out.putNextEntry(new JarEntry(
                                classes.path().relativize(file).toString().replace(File.separatorChar, '/')));
                        Files.copy(file, out);
                    }
                }
            }
        }
    }

    /** Applies the work to each batch, on several threads, and returns the results in order. */
    static <T> List<T> inParallel(List<Batch> batches, Function<Batch, T> work) {
        ExecutorService threads = Executors.newFixedThreadPool(
                Integer.getInteger("conformance.threads", Runtime.getRuntime().availableProcessors()));
        try {
            List<CompletableFuture<T>> results = batches.stream()
                    .map(batch -> CompletableFuture.supplyAsync(() -> work.apply(batch), threads))
                    .toList();
            return results.stream().map(CompletableFuture::join).toList();
        } finally {
            threads.shutdownNow();
        }
    }

    private static int report(List<Batch> batches, Function<Batch, List<Batch.Failure>> run) {
        return inParallel(batches, batch -> {
                    List<Batch.Failure> failures = run.apply(batch);
                    failures.forEach(System.out::println);
                    System.out.println(batch + ": " + failures.size() + " failures");
                    return failures.size();
                })
                .stream()
                .mapToInt(failures -> failures)
                .sum();
    }

    private static List<Build> builds() {
        String names = System.getProperty("conformance.builds");
        return names == null
                ? List.of(Build.values())
                : Arrays.stream(names.split(","))
                        .map(name -> Build.valueOf(
                                name.strip().toUpperCase(Locale.ROOT).replace('-', '_')))
                        .toList();
    }
}
