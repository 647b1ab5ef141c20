package dev.kernelsmith.conformance.fuzz.generator;

/** A random kernel. The first child of the root holds the helpers, and the second the kernel's body. */
public record Program(long seed, Node root) {
    private static final String IMPORTS = "import dev.kernelsmith.annotation.*;\nimport dev.kernelsmith.intrinsic.*;\n";

    /** The same seed gives the same program on every machine. */
    public static Program generate(long seed) {
        return new Program(seed, Family.of(seed).generator.apply(new Dice(seed)));
    }

    /** One class with the kernel {@code run} and its helpers. */
    public String source(String className) {
        return file(
                className,
                root.children().get(0) + kernel(root.children().get(1).toString()));
    }

    /** The same class, whose kernel takes its arguments in records that the seed chooses. */
    public String withRecords(String className) {
        Grouping grouping = new Grouping(seed, parameters());
        return file(
                className,
                grouping.records()
                        + root.children().get(0)
                        + kernel(
                                grouping.parameters(),
                                grouping.prologue() + root.children().get(1)));
    }

    /** The same class, whose kernel also returns a value. It must not be cooperative. */
    public String withResult(String className) {
        Returning way = Returning.of(seed);
        return file(
                className,
                way.members() + root.children().get(0) + "static void work(" + plainParameters() + ") {\n"
                        + root.children().get(1) + "}\n@Kernel" + way.attributes(Family.of(seed).attributes)
                        + "\npublic static " + way.type() + " run(" + parameters() + ") {\nwork(" + arguments() + ");\n"
                        + way.statement(parameters()) + "}\n");
    }

    /** A class without annotations, whose method {@code run} does all that the kernel does. */
    public String library(String className) {
        return file(
                className,
                root.children().get(0) + "public static void run(" + plainParameters() + ") {\n"
                        + root.children().get(1) + "}\n");
    }

    /** A class whose kernel only calls the {@link #library}. */
    public String caller(String className, String library) {
        return file(className, kernel(library + ".run(" + arguments() + ");\n"));
    }

    private String parameters() {
        return Family.of(seed).parameters;
    }

    private String arguments() {
        return plainParameters().replaceAll("[^ ,]+ (\\w+)", "$1");
    }

    private String plainParameters() {
        return parameters().replaceAll("@\\S+ ", "");
    }

    private String kernel(String body) {
        return kernel(parameters(), body);
    }

    private String kernel(String parameters, String body) {
        return "@Kernel" + Family.of(seed).attributes + "\npublic static void run(" + parameters + ") {\n" + body
                + "}\n";
    }

    private static String file(String className, String members) {
        StringBuilder text = new StringBuilder(IMPORTS + "public final class " + className + " {\n");
        long depth = 1;
        for (String line : members.lines().filter(line -> !line.isBlank()).toList()) {
            text.append("    ".repeat((int) depth - (line.startsWith("}") ? 1 : 0)))
                    .append(line)
                    .append('\n');
            depth += line.chars().filter(c -> c == '{').count()
                    - line.chars().filter(c -> c == '}').count();
        }
        return text.append("}\n").toString();
    }
}
