package dev.kernelsmith.processor.targets;

import dev.kernelsmith.format.FormLines;
import dev.kernelsmith.format.Preconditions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Puts the variants that differ only in the size of their workgroups into one file. It takes proved variants alone, since
 * a browser's host loads the others as they are.
 */
public final class SharedFiles {
    private static final List<String> FORMS = List.of(VariantPolicy.LARGE, VariantPolicy.SMALL);

    private SharedFiles() {}

    /** {@return the same variants in the same order} Those that share a file all have its whole text. */
    public static List<WrittenVariant> of(List<WrittenVariant> variants) {
        List<WrittenVariant> result = new ArrayList<>(variants);
        for (int i = 0; i < variants.size(); i++) {
            WrittenVariant usual = variants.get(i);
            if (!usual.preconditions().contains(Preconditions.PROVED)) continue;
            Map<String, String> texts = new TreeMap<>();
            Map<String, Integer> places = new HashMap<>();
            for (int j = 0; j < variants.size(); j++) {
                WrittenVariant other = variants.get(j);
                for (String form : FORMS) {
                    if (i != j
                            && other.suffix().replace("." + form, "").equals(usual.suffix())
                            && FormLines.match(usual.text(), other.text())) {
                        texts.put(form, other.text());
                        places.put(form, j);
                    }
                }
            }
            if (texts.isEmpty()) continue;
            String text = FormLines.join(usual.text(), texts);
            result.set(i, usual.inFile(usual.suffix(), text));
            places.forEach((form, j) ->
                    result.set(j, variants.get(j).inFile(usual.suffix() + FormLines.SEPARATOR + form, text)));
        }
        return result;
    }
}
