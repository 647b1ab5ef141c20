package dev.kernelsmith.examples;

import dev.kernelsmith.examples.cli.DemoCommand;
import dev.kernelsmith.runtime.GpuException;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import picocli.CommandLine;

/** The entry of {@code ./demo}. It exits with 1 if an example fails, and with 2 if the arguments are wrong. */
public final class Demo {
    private Demo() {}

    public static void main(String[] args) {
        System.exit(run(System.out, System.err, args));
    }

    /** Returns the exit status. */
    static int run(PrintStream out, PrintStream err, String... args) {
        CommandLine commandLine = DemoCommand.commandLine(out)
                .setOut(new PrintWriter(out, true, Charset.defaultCharset()))
                .setParameterExceptionHandler((wrong, arguments) -> {
                    err.println("error: " + wrong.getMessage());
                    String command = wrong.getCommandLine().getCommandSpec().qualifiedName();
                    err.println("Try " + command + " --help.");
                    return 2;
                })
                .setExecutionExceptionHandler((failure, command, arguments) -> {
                    if (failure instanceof ExampleException || failure instanceof GpuException) {
                        err.println("error: " + failure.getMessage());
                        return 1;
                    }
                    throw failure;
                });
        try {
            return commandLine.execute(args);
        } catch (OutOfMemoryError e) {
            err.println("error: Java ran out of memory. Give it more, as in JAVA_OPTS=-Xmx8g.");
            return 1;
        }
    }
}
