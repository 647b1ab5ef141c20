package dev.kernelsmith.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class FormLinesTest {
    private static final String USUAL = "size 256\nbody\nfirst = group * 256\n";

    @Test
    void eachFormComesBackButForComments() {
        String small = "size 64\nbody\nfirst = group * 64\n";
        String large = "size 512\nbody\nfirst = group * 256\n";
        String file = FormLines.join(USUAL, Map.of("small", small, "large", large));

        assertThat(code(FormLines.apply(file, "k.wgsl"))).isEqualTo(USUAL);
        assertThat(code(FormLines.apply(file, "k.wgsl#small"))).isEqualTo(small);
        assertThat(code(FormLines.apply(file, "k.wgsl#large"))).isEqualTo(large);
        assertThat(FormLines.file("k.wgsl#large")).isEqualTo("k.wgsl");
    }

    @Test
    void textsWithOtherLinesOrWithSuchCommentsDoNotMatch() {
        assertThat(FormLines.match(USUAL, USUAL)).isTrue();
        assertThat(FormLines.match(USUAL, USUAL + "more\n")).isFalse();
        assertThat(FormLines.match(USUAL, USUAL.replace("body", "body // #small x")))
                .isFalse();
    }

    private static String code(String text) {
        return text.replaceAll(" //.*", "");
    }
}
