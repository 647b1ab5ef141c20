package dev.kernelsmith.processor.front.emit;

import dev.kernelsmith.processor.front.model.JavaType;
import dev.kernelsmith.processor.ir.Assumption;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Collects what a kernel's code has taken from classes that may change after the build. */
public final class AssumptionList {
    private final Set<Assumption> all = new LinkedHashSet<>();

    public void add(Assumption assumption) {
        all.add(assumption);
    }

    /** Notes the order of the components and constants in a type whose values the kernel gets or makes. */
    public void addLayouts(JavaType type) {
        if (type.innermost() instanceof JavaType.EnumType constants) {
            add(new Assumption.Layout(
                    constants.binaryName(),
                    String.join(",", constants.constants()) + (constants.hasBodies() ? " with bodies" : "")));
        } else if (type.innermost() instanceof JavaType.RecordType record) {
            String components = IntStream.range(0, record.names().size())
                    .mapToObj(i -> simpleName(record.types().get(i)) + " "
                            + record.names().get(i))
                    .collect(Collectors.joining(","));
            add(new Assumption.Layout(record.binaryName(), components));
            record.types().forEach(this::addLayouts);
        }
    }

    public List<Assumption> all() {
        return List.copyOf(all);
    }

    private static String simpleName(JavaType type) {
        return type.toString().substring(type.toString().lastIndexOf('.') + 1);
    }
}
