package dev.kernelsmith.processor;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** For tests that read the code that a stage leaves. */
abstract class StageListings {
    static final String DOT =
            "float sum = 0; for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k * n + i]; c[row * n + i] = sum;";
    static final String PLANE = "@GlobalId int i, @GlobalId(Axis.Y) int row, int n, float[] a, float[] b, float[] c";

    @TempDir
    Path folder;

    /** The kernel after a stage. A variant other than the plain one is named as in the listing: {@code coarsen (wgsl x4)}. */
    String after(String stage, String parameters, String body, String... options) {
        return inClass(stage, "@Kernel static void k(" + parameters + ") {" + body + "}", options);
    }

    String inClass(String stage, String members, String... options) {
        String[] all = Stream.concat(Stream.of(options), Stream.of("-Akernelsmith.printIr=" + stage.split(" ", -1)[0]))
                .toArray(String[]::new);
        String listing = Build.ofMembers(folder, members, all).file("KGpu.k.ir");
        String heading = "// after " + (stage.contains(" ") ? stage : stage + " (wgsl)") + "\n";
        assertThat(listing).contains(heading);
        int start = listing.indexOf(heading) + heading.length();
        return listing.substring(start, listing.indexOf("\n}", start));
    }

    static long count(String text, String part) {
        return Pattern.compile(Pattern.quote(part)).matcher(text).results().count();
    }

    static String firstLoop(String code) {
        Matcher loop = Pattern.compile("(?ms)^( +)loop .*?^\\1}").matcher(code);
        assertThat(loop.find()).isTrue();
        return loop.group();
    }
}
