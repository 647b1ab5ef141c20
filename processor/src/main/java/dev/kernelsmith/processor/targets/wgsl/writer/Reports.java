package dev.kernelsmith.processor.targets.wgsl.writer;

import dev.kernelsmith.format.FaultRecord;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Template;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a shader tells the host: its first fault, and its prints. */
final class Reports {
    private final Contract contract;
    private final int faultWords;
    private final Map<FaultSite, Integer> sites = new HashMap<>();

    Reports(Contract contract) {
        this.contract = contract;
        int words = 1;
        for (FaultSite site : contract.faultSites()) {
            sites.put(site, sites.size() + 1);
            words = Math.max(words, site.payloadWords());
        }
        faultWords = words;
    }

    void declare(Lines out) {
        if (!sites.isEmpty()) {
            FaultRecord.WGSL.lines().forEach(out::add);
            out.add("var<private> fault_site: u32 = 0u;");
            for (int i = 0; i < faultWords; i++) out.add("var<private> fault_word" + i + ": u32 = 0u;");
        }

        if (!contract.printSites().isEmpty()) {
            out.add("struct Prints { claimed: atomic<u32>, dropped: atomic<u32>, words: array<u32> }");
            out.add("@group(0) @binding(" + contract.bindings().prints()
                    + ") var<storage, read_write> prints: Prints;");
        }
    }

    /** Without a branch, a check costs a few instructions and lets the driver move loads across it. */
    void check(FaultSite site, String holds, List<String> words, Helpers helpers, Lines out) {
        String number = sites.get(site) + "u";
        if (words.size() > 1) {
            out.braced("if (!" + holds + " & (fault_site == 0u))", () -> {
                out.add("fault_site = " + number + ";");
                for (int i = 0; i < words.size(); i++) out.add("fault_word" + i + " = " + words.get(i) + ";");
            });
            return;
        }
        String check = helpers.need("check", () -> """
                fn $name(holds: bool, site: u32, word: u32) {
                    let is_first = !holds & (fault_site == 0u);
                    fault_site = select(fault_site, site, is_first);
                    fault_word0 = select(fault_word0, word, is_first);
                }""");
        out.add(check + "(" + holds + ", " + number + ", " + (words.isEmpty() ? "0u" : words.get(0)) + ");");
    }

    /** A warning takes the record's last word, which a fault needs only for the longest message. */
    void warn(FaultSite site, Helpers helpers, Lines out) {
        String warn = helpers.need("warn", () -> """
                fn $name(site: u32) {
                    if ((atomicLoad(&faults[launch.fault].claimed) | faults[launch.fault].words[%s]) == 0u) {
                        faults[launch.fault].words[%<s] = site;
                    }
                }""".formatted(FaultRecord.WARNING - FaultRecord.PAYLOAD));
        out.add(warn + "(" + sites.get(site) + "u);");
    }

    void print(Template text, List<String> words, Helpers helpers, Lines out) {
        // The first test keeps the count of claimed words from wrapping around.
        String claim = helpers.need("claim_print", () -> """
                fn $name(size: u32) -> i32 {
                    let capacity = arrayLength(&prints.words);
                    if (atomicLoad(&prints.claimed) < capacity) {
                        let start = atomicAdd(&prints.claimed, size);
                        if (start + size <= capacity) { return i32(start); }
                    }
                    atomicAdd(&prints.dropped, 1u);
                    return -1i;
                }""");
        out.add("{");
        out.indented(() -> {
            out.add("let start = " + claim + "(" + (words.size() + 1) + "u);");
            out.braced("if (start >= 0i)", () -> {
                out.add("prints.words[start] = " + (contract.printSites().indexOf(text) + 1) + "u;");
                for (int i = 0; i < words.size(); i++)
                    out.add("prints.words[start + " + (i + 1) + "i] = " + words.get(i) + ";");
            });
        });
        out.add("}");
    }

    /** Writes the end of the entry point. */
    void deliver(Lines out) {
        if (sites.isEmpty()) return;
        Integer cutLoop = sites.get(CutLoops.site(contract.signature()));
        if (cutLoop != null) CutLoops.test(cutLoop, out);
        out.braced(
                "if (fault_site != 0u)",
                () -> out.braced("if (atomicExchange(&faults[launch.fault].claimed, 1u) == 0u)", () -> {
                    out.add("faults[launch.fault].site = fault_site;");
                    for (int i = 0; i < faultWords; i++)
                        out.add("faults[launch.fault].words[" + i + "] = fault_word" + i + ";");
                }));
    }
}
