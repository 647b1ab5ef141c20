package dev.kernelsmith.examples.csv;

import dev.kernelsmith.examples.ExampleException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.io.ByteOrderMark;
import org.jspecify.annotations.Nullable;

/** A file's characters. Spreadsheets save Unicode with a byte order mark, UTF-8 without one, or Windows-1252. */
record CsvText(String text, Charset encoding) {
    private static final List<ByteOrderMark> MARKS = List.of(
            ByteOrderMark.UTF_32LE,
            ByteOrderMark.UTF_32BE,
            ByteOrderMark.UTF_8,
            ByteOrderMark.UTF_16LE,
            ByteOrderMark.UTF_16BE);
    private static final List<String> WORKBOOK_STARTS = List.of("PK\3\4", "\u00D0\u00CF\u0011\u00E0");

    static CsvText decode(byte[] file, @Nullable Charset named) {
        String start = new String(file, 0, Math.min(file.length, 4), StandardCharsets.ISO_8859_1);
        if (WORKBOOK_STARTS.contains(start)) {
            throw new ExampleException("The file is a workbook or an archive, not CSV. Save the sheet as CSV.");
        }
        List<Charset> candidates = named != null ? List.of(named) : candidates(start);
        for (Charset encoding : candidates) {
            String text = decodeOrNull(file, encoding);
            if (text != null) return new CsvText(text.startsWith("\uFEFF") ? text.substring(1) : text, encoding);
        }
        throw new ExampleException("The file is not text in "
                + candidates.stream().map(Charset::name).collect(Collectors.joining(" or "))
                + ". If it is CSV, name its encoding with --encoding.");
    }

    private static List<Charset> candidates(String start) {
        return MARKS.stream()
                .filter(mark -> start.startsWith(new String(mark.getBytes(), StandardCharsets.ISO_8859_1)))
                .map(mark -> List.of(Charset.forName(mark.getCharsetName())))
                .findFirst()
                .orElse(List.of(StandardCharsets.UTF_8, Charset.forName("windows-1252")));
    }

    /** UTF-16 without a mark decodes as other encodings too, but with every other character NUL. */
    private static @Nullable String decodeOrNull(byte[] file, Charset encoding) {
        try {
            String text = encoding.newDecoder().decode(ByteBuffer.wrap(file)).toString();
            return text.chars().filter(character -> character == 0).count() > text.length() / 4 ? null : text;
        } catch (CharacterCodingException otherEncoding) {
            return null;
        }
    }
}
