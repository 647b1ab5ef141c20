package dev.kernelsmith.examples.csv;

import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the user has said about a file. What is null or empty is found from the file.
 *
 * @param header the number of the row with the columns' names, or 0 for none
 * @param columns names, or numbers from 1
 */
public record CsvOptions(
        @Nullable Charset encoding,
        @Nullable Character separator,
        @Nullable Integer header,
        @Nullable DecimalMark decimal,
        List<String> columns) {}
