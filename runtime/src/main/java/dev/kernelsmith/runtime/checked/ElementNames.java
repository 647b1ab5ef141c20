package dev.kernelsmith.runtime.checked;

import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.jvm.run.Views;
import dev.kernelsmith.runtime.jvm.site.ArrayOrigin;
import dev.kernelsmith.runtime.jvm.site.Site;
import java.lang.reflect.Array;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a kernel calls one element, which it may reach through several parameters and at a different index in each. */
record ElementNames(KernelDescriptor kernel, List<@Nullable Object> arguments, Views views, Row row, int index) {
    /** The element as a site names it. */
    String at(Site.Element site) {
        IntStream named =
                site.arrays().stream().filter(ArrayOrigin::isParameter).mapToInt(ArrayOrigin::parameter);
        int[] indices = row.indices(index);
        for (int parameter :
                IntStream.concat(named, IntStream.range(0, arguments.size())).toArray()) {
            Object array = arguments.get(parameter);
            if (array == null || views.holderOf(array) != row.whole()) {
                continue;
            }
            int outermost = indices[0] - views.startOf(array);
            if (outermost >= 0 && outermost < Array.getLength(array)) {
                indices[0] = outermost;
                return kernel.parameters().get(parameter).name()
                        + IntStream.of(indices)
                                .mapToObj(each -> "[" + each + "]")
                                .collect(Collectors.joining());
            }
        }
        throw new IllegalStateException("No parameter has the element that line " + site.line() + " has touched");
    }
}
