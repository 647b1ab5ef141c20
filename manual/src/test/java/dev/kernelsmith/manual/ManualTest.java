package dev.kernelsmith.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the repository's pages to the product. {@link Block} lists the directives that a page can use. */
class ManualTest {
    private static Manual manual;

    @TempDir
    Path folder;

    @BeforeAll
    static void read() throws IOException {
        manual = new Manual(Path.of(".."));
    }

    @Test
    void noBlockEscapesTheChecks() {
        assertThat(manual.malformedBlocks()).isEmpty();
    }

    @Test
    void linksLeadSomewhere() throws IOException {
        assertThat(manual.brokenLinks()).isEmpty();
    }

    @Test
    void theReadmeListsEveryPage() {
        assertThat(manual.pagesMissingFromTheReadme()).isEmpty();
    }

    @Test
    void quotationsAreInTheirFiles() throws IOException {
        assertThat(manual.outdatedQuotations()).isEmpty();
    }

    @Test
    void theJavaCompilesAndDoesWhatThePagesSay() throws Exception {
        Snippets snippets = new Snippets(manual, folder);
        assertThat(snippets.compile()).isEmpty();
        assertThat(snippets.compileTheInvalid()).isEmpty();
        assertThat(snippets.runnableCount()).isPositive();
        assertThat(snippets.run("jvm")).isEmpty();
        assertThat(snippets.run("software")).isEmpty();
    }
}
