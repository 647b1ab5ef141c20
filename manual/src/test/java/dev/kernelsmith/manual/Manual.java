package dev.kernelsmith.manual;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The Markdown at the top of a repository and under {@code docs}, with the checks that need no compiler. */
final class Manual {
    private static final String ELLIPSIS = "// ...";

    private final Path root;
    final Page readme;
    final List<Page> pages = new ArrayList<>();

    Manual(Path root) throws IOException {
        this.root = root.toRealPath();
        try (Stream<Path> top = Files.list(this.root);
                Stream<Path> docs = Files.walk(this.root.resolve("docs"))) {
            for (Path file : Stream.concat(top, docs).sorted().toList()) {
                if (isPage(file)) {
                    pages.add(new Page(file));
                }
            }
        }
        readme = pages.stream()
                .filter(page -> page.file.equals(this.root.resolve("README.md")))
                .findFirst()
                .orElseThrow();
    }

    List<String> malformedBlocks() {
        return pages.stream().flatMap(page -> page.problems.stream()).toList();
    }

    List<String> brokenLinks() throws IOException {
        List<String> broken = new ArrayList<>();
        for (Page page : pages) {
            for (String link : page.links) {
                URI target = page.file.toUri().resolve(link);
                if (target.getScheme().equals("file") && !exists(Path.of(target.getPath()), target.getFragment())) {
                    broken.add(page + ": " + link);
                }
            }
        }
        return broken;
    }

    List<String> pagesMissingFromTheReadme() {
        return pages.stream()
                .filter(page -> page.file.startsWith(root.resolve("docs")))
                .map(page -> root.toUri().relativize(page.file.toUri()).toString())
                .filter(path -> !readme.links.contains(path))
                .toList();
    }

    List<String> outdatedQuotations() throws IOException {
        List<String> outdated = new ArrayList<>();
        for (Block block : pages.stream().flatMap(page -> page.blocks.stream()).toList()) {
            if (block.has("from")) {
                Path source = root.resolve(block.directives().get("from"));
                if (!Files.isRegularFile(source) || !quotes(block.text(), Files.readString(source))) {
                    outdated.add(block.place() + " is not in " + root.relativize(source));
                }
            }
        }
        return outdated;
    }

    private boolean exists(Path file, String anchor) throws IOException {
        return file.startsWith(root)
                && Files.exists(file)
                && (anchor == null || (isPage(file) && new Page(file).anchors.contains(anchor)));
    }

    private static boolean quotes(String quotation, String source) {
        List<String> rest = lines(source);
        for (String part : quotation.split("(?m)^\\s*\\Q" + ELLIPSIS + "\\E\\s*$")) {
            int start = Collections.indexOfSubList(rest, lines(part));
            if (start < 0) {
                return false;
            }
            rest = rest.subList(start + lines(part).size(), rest.size());
        }
        return true;
    }

    private static List<String> lines(String text) {
        return Arrays.stream(text.split("\n"))
                .map(String::strip)
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static boolean isPage(Path file) {
        return file.toString().endsWith(".md");
    }
}
