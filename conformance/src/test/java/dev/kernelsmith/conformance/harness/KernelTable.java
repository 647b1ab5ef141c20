package dev.kernelsmith.conformance.harness;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.lang.reflect.Parameter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Makes a case of each kernel in the subclass: it runs on {@link Inputs} on each device, and is compared with Java. */
public abstract class KernelTable {
    @TestFactory
    List<DynamicTest> givesJavasAnswer() {
        List<DynamicTest> tests = new ArrayList<>();
        for (KernelMethod kernel : KernelMethod.allOf(getClass())) {
            for (Device device : devicesFor(kernel)) {
                tests.add(dynamicTest(kernel.name() + " on " + device, () -> check(kernel, device)));
            }
        }
        assertThat(tests).isNotEmpty();
        return tests;
    }

    private List<Device> devicesFor(KernelMethod kernel) {
        String emulated = getClass().getSimpleName() + "Gpu." + kernel.method().getName() + ".emulated.wgsl";
        return getClass().isAnnotationPresent(AlsoEmulated.class) && getClass().getResource(emulated) != null
                ? Device.selectedAndEmulating()
                : Device.selected();
    }

    void check(KernelMethod kernel, Device device) {
        List<Parameter> parameters = kernel.arguments();
        assertThat(parameters).as("compiled with -parameters").allMatch(Parameter::isNamePresent);
        boolean hasScalar =
                parameters.stream().anyMatch(parameter -> !parameter.getType().isArray());
        Object[] arguments =
                parameters.stream().map(parameter -> Inputs.of(parameter, 0)).toArray();
        Faults faults = kernel.method().getAnnotation(Faults.class);
        if (faults != null) {
            kernel.assertFaultsLikeJava(device, faults.value(), Extent.of(Inputs.ITEMS), arguments);
            return;
        }
        boolean hasEdges =
                parameters.stream().anyMatch(parameter -> parameter.getName().matches("[abc]"));
        for (int round = 0; round < (hasScalar ? Inputs.ROUNDS : hasEdges ? 2 : 1); round++) {
            for (int position = 0; position < arguments.length; position++) {
                if (!hasScalar || !Values.isArray(arguments[position])) {
                    arguments[position] = Inputs.of(parameters.get(position), round);
                }
            }
            // Rounds over scalars leave room at the ends of the arrays, and most are small to save time.
            int items = !hasScalar ? Inputs.ITEMS : round % 8 == 1 ? 800 : 67;
            kernel.assertMatchesJava(device, Extent.of(items), arguments);
        }
    }
}
