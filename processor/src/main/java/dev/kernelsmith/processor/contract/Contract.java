package dev.kernelsmith.processor.contract;

import dev.kernelsmith.annotation.Axis;
import dev.kernelsmith.format.Access;
import dev.kernelsmith.format.Bindings;
import dev.kernelsmith.format.Feature;
import dev.kernelsmith.format.IdKind;
import dev.kernelsmith.format.LaunchHeader;
import dev.kernelsmith.format.LaunchSection;
import dev.kernelsmith.format.Parts;
import dev.kernelsmith.processor.diagnostic.Location;
import dev.kernelsmith.processor.ir.Array;
import dev.kernelsmith.processor.ir.Assumption;
import dev.kernelsmith.processor.ir.Capture;
import dev.kernelsmith.processor.ir.Code;
import dev.kernelsmith.processor.ir.Expr;
import dev.kernelsmith.processor.ir.FaultSite;
import dev.kernelsmith.processor.ir.Input;
import dev.kernelsmith.processor.ir.Reduction;
import dev.kernelsmith.processor.ir.Routine;
import dev.kernelsmith.processor.ir.Signature;
import dev.kernelsmith.processor.ir.Stmt;
import dev.kernelsmith.processor.ir.Template;
import dev.kernelsmith.processor.ir.TranslatedKernel;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What all variants of a kernel share with the runtime. {@code docs/kernel-format.md} gives the order of things.
 *
 * @param accesses the array parameters, in order
 * @param optionalTables those that are only read by checked indices, and so may be null
 * @param ownIndexed those that are only ever indexed with the global X id, and so can be streamed
 * @param rowWidths for those that a grid can overwrite row by row, the parameter that gives the rows' length
 * @param requirements the features without which no variant runs, each with the first place that needs it
 */
public record Contract(
        Signature signature,
        Map<Array, Access> accesses,
        List<Capture> captures,
        Set<Array> optionalTables,
        List<Assumption> assumptions,
        List<Input.AssertionsEnabled> assertionStatuses,
        List<FaultSite> faultSites,
        List<Template> printSites,
        List<Array> ownIndexed,
        Map<Array, String> rowWidths,
        Map<Feature, Location> requirements) {
    /**
     * @param optimised the lowered code for the target that every device runs
     * @param everyTarget that for all targets, in one list
     * @param ownFaults what the targets themselves may report
     */
    public static Contract of(
            TranslatedKernel program, List<Stmt> optimised, List<Stmt> everyTarget, List<FaultSite> ownFaults) {
        Signature signature = program.signature();
        Overwrites overwrites = new Overwrites(program);
        Map<Array, Access> accesses = Accesses.infer(program, overwrites);
        List<Array> flat = flat(signature, accesses);
        Set<FaultSite> faultSites = new LinkedHashSet<>();
        Code.all(everyTarget, Stmt.Check.class).forEach(check -> faultSites.add(check.site()));
        Code.all(everyTarget, Stmt.Warn.class).forEach(warn -> faultSites.add(warn.site()));
        faultSites.addAll(ownFaults);
        List<Array> buffers = Stream.concat(bound(accesses).stream(), tables(program.captures()).stream())
                .toList();
        return new Contract(
                signature,
                accesses,
                program.captures(),
                optionalTables(program),
                program.assumptions(),
                inputs(everyTarget, Input.AssertionsEnabled.class),
                List.copyOf(faultSites),
                Code.all(everyTarget, Stmt.Print.class).stream()
                        .map(Stmt.Print::text)
                        .distinct()
                        .toList(),
                signature.isFolded() && !program.returnsValue() ? ownIndexed(flat, optimised) : List.of(),
                rowWidths(flat, accesses, overwrites),
                Features.neededBy(optimised, everyTarget, buffers, signature.at()));
    }

    private static Set<Array> optionalTables(TranslatedKernel program) {
        Set<Array> optional =
                new HashSet<>(program.signature().boundsChecks() ? tables(program.captures()) : List.of());
        Routine combiner = program.combiner();
        Code.forEach(Code.concat(program.body(), combiner == null ? List.of() : combiner.body()), statement -> {
            if (statement instanceof Stmt.Check check && check.site() instanceof FaultSite.Index) return;
            statement
                    .operands()
                    .forEach(operand -> operand.forEach(part -> {
                        if (part instanceof Input.Length length && length.dimension() == 0)
                            optional.remove(length.array());
                    }));
        });
        return optional;
    }

    /** {@return the bound parameters of one dimension} */
    private static List<Array> flat(Signature signature, Map<Array, Access> accesses) {
        return signature.parameters(Signature.BufferParameter.class).stream()
                .filter(parameter -> parameter.shape().size() == 1 && accesses.get(parameter.array()) != Access.NONE)
                .map(Signature.BufferParameter::array)
                .toList();
    }

    private static Map<Array, String> rowWidths(List<Array> flat, Map<Array, Access> accesses, Overwrites overwrites) {
        Map<Array, String> widths = new LinkedHashMap<>();
        for (Array array : flat) {
            if (accesses.get(array) == Access.WRITE)
                overwrites.rowWidth(array).ifPresent(width -> widths.put(array, width));
        }
        return widths;
    }

    private static List<Array> ownIndexed(List<Array> flat, List<Stmt> code) {
        Expr own = new Input.Id(IdKind.GLOBAL_ID, Axis.X);
        Set<Array> arrays = new LinkedHashSet<>(flat);
        for (Stmt.Write write : Code.all(code, Stmt.Write.class)) {
            if (!write.index().equals(own)) arrays.remove(write.array());
        }
        Code.forEachExpr(code, part -> {
            if (part instanceof Expr.Load load && !load.index().equals(own)) arrays.remove(load.array());
        });
        return List.copyOf(arrays);
    }

    private static <T extends Input> List<T> inputs(List<Stmt> code, Class<T> kind) {
        Set<T> found = new LinkedHashSet<>();
        Code.forEachExpr(code, expr -> {
            if (kind.isInstance(expr)) found.add(kind.cast(expr));
        });
        return List.copyOf(found);
    }

    /**
     * The launch words that hold one thing.
     *
     * @param holds {@code argument}, {@code lengths}, {@code static}, {@code assertions} or {@code reduction}
     * @param type as in source
     */
    public record WordRun(String holds, String name, String type, List<? extends Input> inputs) {}

    /** {@return what a section holds in every variant} */
    public List<WordRun> words(LaunchSection section) {
        return switch (section) {
            case ARGUMENTS ->
                signature.parameters().stream().flatMap(Contract::words).toList();
            case STATIC_FIELDS -> captured("static", false);
            case TABLE_LENGTHS -> captured("lengths", true);
            case ASSERTIONS ->
                assertionStatuses.stream()
                        .map(status -> new WordRun("assertions", status.owner(), "boolean", List.of(status)))
                        .toList();
            case REDUCTION ->
                signature.reduction() == null
                        ? List.of()
                        : List.of(new WordRun(
                                "reduction",
                                Parts.RESULT,
                                "int",
                                Stream.of(Parts.Word.values())
                                        .map(Reduction::word)
                                        .toList()));
            case ALIASES, RANGES, WINDOW, RECIPROCALS -> List.of();
        };
    }

    /** {@return the index of the first launch word of a scalar, a length or an extent of the grid} */
    public int word(Input input) {
        if (input instanceof Input.Id id && id.kind() == IdKind.GRID_SIZE)
            return LaunchHeader.GRID_X.index() + id.axis().ordinal();
        int next = LaunchHeader.WORDS;
        for (LaunchSection section : LaunchSection.values()) {
            for (WordRun run : words(section)) {
                for (Input other : run.inputs()) {
                    if (other.equals(input)) return next;
                    next += other.type().words();
                }
            }
        }
        throw new IllegalArgumentException("No launch word holds " + input);
    }

    private static Stream<WordRun> words(Signature.Parameter parameter) {
        if (parameter instanceof Signature.ScalarParameter p)
            return Stream.of(new WordRun("argument", p.name(), p.type(), p.words()));
        return parameter instanceof Signature.BufferParameter p
                ? Stream.of(new WordRun("lengths", p.name(), p.type(), p.shape()))
                : Stream.empty();
    }

    private List<WordRun> captured(String holds, boolean tables) {
        return captures.stream()
                .filter(capture -> (capture.table() != null) == tables)
                .map(capture -> new WordRun(holds, capture.qualifiedName(), capture.heldType(), capture.words()))
                .toList();
    }

    /** {@return whether the kernel requires some feature, and only such as can be emulated} */
    public boolean suitsEmulation() {
        return !requirements.isEmpty() && requirements.keySet().stream().allMatch(Feature::canBeEmulated);
    }

    public Bindings bindings() {
        return new Bindings(bound().size(), tables().size());
    }

    /** {@return the number of the binding of a bound parameter or a table} */
    public int binding(Array array) {
        return !array.isArgument()
                ? bindings().table(tables().indexOf(array))
                : bindings().array(bound().indexOf(array));
    }

    /** The scratch buffer of a result is numbered as one more table. */
    private List<Array> tables() {
        Stream<Array> scratch = Stream.ofNullable(signature.reduction()).map(Reduction::parts);
        return Stream.concat(tables(captures).stream(), scratch).toList();
    }

    private static List<Array> tables(List<Capture> captures) {
        return captures.stream().map(Capture::table).filter(Objects::nonNull).toList();
    }

    public Access access(Array array) {
        return Objects.requireNonNull(accesses.get(array));
    }

    /** {@return the bound parameters, the tables and any scratch buffer} */
    public List<Array> buffers() {
        return Stream.concat(bound().stream(), tables().stream()).toList();
    }

    /** {@return the array parameters that have a binding, in order} */
    public List<Array> bound() {
        return bound(accesses);
    }

    private static List<Array> bound(Map<Array, Access> accesses) {
        return accesses.keySet().stream()
                .filter(array -> accesses.get(array) != Access.NONE)
                .toList();
    }

    /** {@return the bound arrays that a launch could give the same Java array as this one, itself included} */
    public List<Array> peers(Array array) {
        return bound().stream()
                .filter(other -> other.element() == array.element())
                .toList();
    }

    public boolean mayAlias() {
        return bound().stream()
                .anyMatch(array -> access(array).writes() && peers(array).size() > 1);
    }
}
