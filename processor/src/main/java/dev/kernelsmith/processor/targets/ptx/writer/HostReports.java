package dev.kernelsmith.processor.targets.ptx.writer;

import dev.kernelsmith.format.FaultRecord;
import dev.kernelsmith.format.PtxParameters;
import dev.kernelsmith.processor.contract.Contract;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Label;
import dev.kernelsmith.processor.ir.Op;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Template;
import dev.kernelsmith.processor.ir.Type;
import dev.kernelsmith.processor.targets.ptx.code.Assembly;
import dev.kernelsmith.processor.targets.ptx.code.Instruction;
import dev.kernelsmith.processor.targets.ptx.code.Token;
import dev.kernelsmith.processor.targets.ptx.values.Computation;
import dev.kernelsmith.processor.targets.ptx.values.KnownValues;
import dev.kernelsmith.processor.targets.ptx.values.PtxValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * What a kernel tells the host: its first fault, a warning, and its prints. The fault record may lie in the host's memory,
 * so the invocations settle in the device's which of them fills it in.
 */
final class HostReports {
    private static final String REPORT = "report_fault";
    private static final int PRINT_HEADER_WORDS = 2;

    /** Each is a dozen instructions. */
    private static final int MOST_OWN_REPORTS = 32;

    private final Contract contract;
    private final LaunchInputs launch;
    private final KnownValues values;
    private final Assembly out;
    private final Computation computation;
    private final Map<FaultSite, Integer> sites = new HashMap<>();

    /** The registers that take a fault's site and then its payload to the one place that reports them, if there is one. */
    private final List<Token> fault = new ArrayList<>();

    HostReports(Contract contract, List<Stmt> code, LaunchInputs launch, KnownValues values, Computation computation) {
        this.contract = contract;
        this.launch = launch;
        this.values = values;
        this.computation = computation;
        out = values.out();
        int payload = 0;
        for (FaultSite site : contract.faultSites()) {
            sites.put(site, sites.size() + 1);
            payload = Math.max(payload, site.payloadWords());
        }
        boolean shares = !sites.isEmpty() && sharesOneReport(code);
        for (int i = 0; shares && i <= payload; i++)
            fault.add(out.home(Type.INT, i == 0 ? "fault_site" : "fault_word"));
    }

    /**
     * The assembler has a warp meet again on a path that faults share. If the others wait at a barrier, that hangs. And it
     * takes the place of the meeting after a loop, so that each lane runs the rest alone.
     */
    private static boolean sharesOneReport(List<Stmt> code) {
        if (Code.contains(code, Code::isRendezvous)) return false;
        return Code.all(code, Stmt.Check.class).size() > MOST_OWN_REPORTS
                || !Code.contains(
                        code,
                        statement -> statement instanceof Stmt.Loop loop
                                && loop.label().kind() != Label.Kind.RARE
                                && Code.contains(loop.body(), Stmt.Check.class::isInstance));
    }

    String declarations() {
        return sites.isEmpty()
                ? ""
                : ".global .align 8 .u64 " + PtxParameters.LAST_FAULTED + ";\n.global .align 8 .u64 "
                        + PtxParameters.LAST_WARNED + ";\n";
    }

    /** {@return whether a thread goes on after its fault}, as it must to hand in its part of a result */
    boolean goesOn() {
        return contract.signature().reduction() != null;
    }

    /** Reports the fault and, unless it {@link #goesOn}, ends the invocation. */
    void fail(FaultSite site, List<PtxValue> shown) {
        List<PtxValue> words = numbered(Objects.requireNonNull(sites.get(site)), shown);
        if (fault.isEmpty()) {
            report(words.stream().map(PtxValue::token).toList());
            return;
        }
        for (int i = 0; i < fault.size(); i++)
            out.move(fault.get(i), Type.INT, (i < words.size() ? words.get(i) : values.constant(0)).token());
        out.jump(REPORT);
    }

    /** {@return whether any invocation of the launch has faulted} */
    PtxValue hasFaulted() {
        Token last = out.register(Type.LONG);
        out.add(Instruction.setting(
                last, Instruction.Effect.FENCE, "ld.volatile.global.b64 #, [" + PtxParameters.LAST_FAULTED + "]"));
        return computation.of(Op.EQUAL, values.in(last, Type.LONG), launch.serial());
    }

    /** A warning takes the record's last word, which a fault needs only for the longest message. */
    void warn(FaultSite site) {
        String end = out.name("warned");
        values.apart(() -> {
            computation.jumpIf(hasFaulted(), true, end);
            claim(PtxParameters.LAST_WARNED, end);
            store(
                    launch.faultRecord(),
                    FaultRecord.WARNING,
                    values.constant(Objects.requireNonNull(sites.get(site))).token());
        });
        out.label(end);
    }

    void print(Template text, List<PtxValue> shown) {
        List<PtxValue> words = numbered(contract.printSites().indexOf(text) + 1, shown);
        int binding = contract.bindings().prints();
        PtxValue buffer = launch.address(binding);
        PtxValue capacity = computation.of(Op.ADD, launch.length(binding), -PRINT_HEADER_WORDS);
        String dropped = out.name("dropped");
        String end = out.name("printed");
        values.apart(() -> {
            // The first test keeps the count of claimed words from wrapping around.
            computation.jumpIf(computation.of(Op.UNSIGNED_LESS, add(buffer, 0, 0), capacity), false, dropped);
            PtxValue start = add(buffer, 0, words.size());
            computation.jumpIf(
                    computation.of(Op.UNSIGNED_LESS, capacity, computation.of(Op.ADD, start, words.size())),
                    true,
                    dropped);
            PtxValue record = values.compute(Type.LONG, "mad.wide.u32", start, values.constant(Integer.BYTES), buffer);
            for (int i = 0; i < words.size(); i++)
                store(record, PRINT_HEADER_WORDS + i, words.get(i).token());
            out.jump(end);
        });
        out.label(dropped);
        values.apart(() -> add(buffer, 1, 1));
        out.label(end);
    }

    /** Writes the end of the entry point. */
    void finish() {
        if (!fault.isEmpty()) out.aside(REPORT, () -> report(fault));
    }

    private void report(List<Token> words) {
        String end = out.name("reported");
        claim(PtxParameters.LAST_FAULTED, end);
        for (int i = 0; i < words.size(); i++) store(launch.faultRecord(), FaultRecord.SITE + i, words.get(i));
        store(launch.faultRecord(), FaultRecord.CLAIMED, values.constant(1).token());
        out.label(end);
        if (!goesOn()) out.add(Instruction.of(Instruction.Effect.BRANCH, "exit"));
    }

    /** Goes on in the launch's first invocation to come here, and jumps in all others. */
    private void claim(String variable, String otherwise) {
        Token last = out.register(Type.LONG);
        out.add(Instruction.setting(
                last,
                Instruction.Effect.FENCE,
                "atom.global.exch.b64 #, [" + variable + "], #",
                launch.serial().token()));
        computation.jumpIf(computation.of(Op.EQUAL, values.in(last, Type.LONG), launch.serial()), true, otherwise);
    }

    private List<PtxValue> numbered(int site, List<PtxValue> shown) {
        List<PtxValue> words = new ArrayList<>(List.of(values.constant(site)));
        for (PtxValue value : shown) words.addAll(values.words(value));
        return words;
    }

    private PtxValue add(PtxValue buffer, int word, int amount) {
        Token old = out.register(Type.INT);
        out.add(Instruction.setting(
                old,
                Instruction.Effect.FENCE,
                "atom.global.add.u32 #, [#+" + word * Integer.BYTES + "], " + amount,
                buffer.token()));
        return values.in(old, Type.INT);
    }

    private void store(PtxValue buffer, int word, Token value) {
        out.add(Instruction.of(
                Instruction.Effect.STORE, "st.global.b32 [#+" + word * Integer.BYTES + "], #", buffer.token(), value));
    }
}
