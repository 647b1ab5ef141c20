package dev.kernelsmith.conformance.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;

/** Calls a function of {@code host.js} in headless Chromium, on a local page that can fetch the suite's files. */
final class Chromium {
    static final String PROPERTY = "conformance.chromium";

    private static final String PAGE = """
            <script type="module">
            import * as host from "/dev/kernelsmith/conformance/browser/host.js";
            const result = await host.%s.catch(error => "The page failed: " + error.stack);
            await fetch("/result", {method: "POST", body: result});
            </script>
            """;

    private Chromium() {}

    /** Returns the text that a call, such as {@code compile([...])}, resolves to. */
    static String call(String call, Path classes, Path scratch)
            throws IOException, InterruptedException, ExecutionException {
        CompletableFuture<String> result = new CompletableFuture<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getByName("127.0.0.1"), 0), 0);
        server.createContext("/", exchange -> {
            String path = exchange.getRequestURI().getPath();
            Path file = classes.resolve(path.substring(1)).normalize();
            if (path.equals("/result")) {
                result.complete(new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8));
                reply(exchange, 200, "text/plain", "thanks");
            } else if (path.equals("/")) {
                reply(exchange, 200, "text/html", PAGE.formatted(call));
            } else if (file.startsWith(classes) && Files.isRegularFile(file)) {
                reply(exchange, 200, path.endsWith(".js") ? "text/javascript" : "text/plain", Files.readString(file));
            } else {
                reply(exchange, 404, "text/plain", "no such file");
            }
        });
        server.start();
        Path log = scratch.resolve("chromium.log");
        Process browser = null;
        try {
            ProcessBuilder builder =
                    new ProcessBuilder(command(scratch, server.getAddress().getPort()));
            builder.environment().put("TMPDIR", scratch.toString());
            browser = builder.redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            browser.onExit().thenRun(() -> result.complete(null));
            String text = result.completeOnTimeout(null, 8, TimeUnit.MINUTES).get();
            assertThat(text)
                    .as("Chromium gave no result. It wrote:%n%s", Files.readString(log, StandardCharsets.ISO_8859_1))
                    .isNotNull();
            return text;
        } finally {
            if (browser != null) end(browser);
            server.stop(0);
        }
    }

    private static List<String> command(Path scratch, int port) {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty(PROPERTY),
                "--headless",
                "--enable-unsafe-webgpu",
                "--use-webgpu-adapter=swiftshader",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--disable-quic",
                "--disable-dev-shm-usage",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                "--user-data-dir=" + scratch.resolve("profile")));
        // Chromium does not start as root with its sandbox.
        if ("root".equals(System.getProperty("user.name"))) command.add("--no-sandbox");
        command.add("http://127.0.0.1:" + port + "/");
        return command;
    }

    /** Its helpers must be gone too, before their folder is deleted. */
    private static void end(Process browser) {
        List<ProcessHandle> all = new ArrayList<>(browser.descendants().toList());
        all.add(0, browser.toHandle());
        all.forEach(ProcessHandle::destroyForcibly);
        CompletableFuture.allOf(all.stream().map(ProcessHandle::onExit).toArray(CompletableFuture<?>[]::new))
                .completeOnTimeout(null, 5, TimeUnit.SECONDS)
                .join();
    }

    private static void reply(HttpExchange exchange, int status, String type, String body) throws IOException {
        try (exchange) {
            byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
            exchange.getResponseHeaders().add("Content-Type", type + "; charset=utf-8");
            exchange.sendResponseHeaders(status, bytes.length);
            exchange.getResponseBody().write(bytes);
        }
    }
}
