package dev.kernelsmith.examples.csv;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** The rows and columns that were left out, by reason. */
final class Omissions {
    private static final int LISTED = 8;

    private final Map<String, List<String>> columns = new LinkedHashMap<>();
    private final Map<String, SortedSet<Integer>> rows = new LinkedHashMap<>();

    void column(Column column, String reason) {
        columns.computeIfAbsent(reason, key -> new ArrayList<>()).add(column.name());
    }

    void row(Row row, String reason) {
        rows.computeIfAbsent(reason, key -> new TreeSet<>()).add(row.number());
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        columns.forEach((reason, names) -> lines.add(line("column", reason, names, names.size())));
        rows.forEach((reason, numbers) -> lines.add(line("row", reason, numbers, LISTED)));
        return lines;
    }

    static String counted(int count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    private static String line(String noun, String reason, Collection<?> items, int listed) {
        String list = items.stream().limit(listed).map(Object::toString).collect(Collectors.joining(", "));
        return "Left out %s (%s): %s%s"
                .formatted(counted(items.size(), noun), reason, list, items.size() > listed ? ", ..." : "");
    }
}
