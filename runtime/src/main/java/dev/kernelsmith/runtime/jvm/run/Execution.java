package dev.kernelsmith.runtime.jvm.run;

import dev.kernelsmith.runtime.data.ArrayShape;
import dev.kernelsmith.runtime.descriptor.Declaration;
import dev.kernelsmith.runtime.descriptor.Parameter;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceRange;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.jvm.queue.HeapBuffer;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One launch: its arguments and its geometry. */
public final class Execution {
    private final LoadedKernel loaded;
    private final Launch launch;
    private final Geometry geometry;
    private final @Nullable Object[] arguments;
    private final Map<Declaration, Object> records = new HashMap<>();
    private final Faults faults;
    private final List<Unpacked> written = new ArrayList<>();
    private final Views views = new Views();

    /** A buffer's elements from the flat value {@code first} on. */
    private record Holder(Object array, int first) {}

    private Execution(LoadedKernel loaded, Launch launch) {
        this.loaded = loaded;
        this.launch = launch;
        geometry = new Geometry(launch);
        List<Parameter> parameters = loaded.kernel().parameters();
        arguments = new Object[parameters.size()];
        Map<Object, Object> arrays = new IdentityHashMap<>();
        Map<DeviceBuffer, Holder> holders = new IdentityHashMap<>(parameters.size());
        int given = 0;
        for (int i = 0; i < arguments.length; i++) {
            if (parameters.get(i) instanceof Parameter.Array parameter) {
                int index = given++;
                arguments[i] =
                        arrays.computeIfAbsent(launch.argument(index), unused -> array(parameter, index, holders));
            } else if (parameters.get(i) instanceof Parameter.Scalar) {
                arguments[i] = loaded.objectCopies().of(launch.argument(given++));
            }
        }
        for (Declaration declared : loaded.kernel().declarations()) {
            if (declared.isRecordOfArrays()) {
                records.put(declared, record(declared));
            }
        }
        faults = new Faults(loaded, arguments);
    }

    /** Has {@code invocations} run the whole grid, and leaves the results in the launch's buffers. */
    public static void run(LoadedKernel loaded, Launch launch, Consumer<Execution> invocations) {
        Execution execution = new Execution(loaded, launch);
        invocations.accept(execution);
        execution.written.forEach(Unpacked::store);
    }

    /** The array that the kernel gets for the argument at this index. */
    private Object array(Parameter.Array parameter, int index, Map<DeviceBuffer, Holder> holders) {
        DeviceBuffer range = (DeviceBuffer) launch.argument(index);
        Holder holder = holders.computeIfAbsent(range.whole(), unused -> holder(parameter, index));
        return range instanceof DeviceRange
                ? views.of(holder.array(), (range.start() - holder.first()) / stride(index), launch.shape(index)[0])
                : holder.array();
    }

    /** An array with the elements of all the arguments that lie in this one's buffer. */
    private Holder holder(Parameter.Array parameter, int index) {
        DeviceBuffer own = (DeviceBuffer) launch.argument(index);
        HeapBuffer buffer = (HeapBuffer) own.whole();
        if (parameter.type().getComponentType().isPrimitive()) {
            return new Holder(buffer.elements(), 0);
        }
        boolean reads = false;
        boolean writes = false;
        int first = own.start();
        int end = 0;
        List<Parameter> all = loaded.kernel().arguments();
        for (int i = 0; i < all.size(); i++) {
            if (launch.argument(i) instanceof DeviceBuffer other
                    && other.whole() == buffer
                    && all.get(i) instanceof Parameter.Array alias) {
                reads |= alias.access().reads();
                writes |= alias.access().writes();
                first = Math.min(first, other.start());
                end = Math.max(end, other.start() + other.length());
            }
        }
        int[] shape = launch.shape(index).clone();
        if (own instanceof DeviceRange) {
            shape[0] = (end - first) / stride(index);
        }
        Class<?> element = ArrayShape.leafOf(parameter.type());
        Unpacked unpacked = new Unpacked(
                loaded.cores(),
                buffer.elements(),
                first,
                loaded.objectCopies().typeOf(element),
                loaded.codec(element),
                shape);
        unpacked.load(reads);
        if (writes) {
            written.add(unpacked);
        }
        return new Holder(unpacked.array(), first);
    }

    /** The flat values of an outermost element, for an argument that is not empty. */
    private int stride(int index) {
        return ((DeviceBuffer) launch.argument(index)).length() / launch.shape(index)[0];
    }

    private Object record(Declaration declared) {
        Map<String, @Nullable Object> fields = new HashMap<>();
        for (Declaration component : loaded.kernel().componentsOf(declared)) {
            fields.put(
                    component.simpleName(),
                    component.isRecordOfArrays() ? record(component) : arguments[component.parameter()]);
        }
        return loaded.objectCopies().record(declared.type(), fields);
    }

    /** Stores what the invocations have returned, combined. */
    void setResult(Object value) {
        Object result = Objects.requireNonNull(arguments[arguments.length - 1]);
        Array.set(views.holderOf(result), views.startOf(result), value);
    }

    LoadedKernel loaded() {
        return loaded;
    }

    Launch launch() {
        return launch;
    }

    public Geometry geometry() {
        return geometry;
    }

    public Views views() {
        return views;
    }

    Faults faults() {
        return faults;
    }

    /** The value of each parameter but the ids, with new shared arrays. */
    @Nullable
    Object[] newArguments() {
        @Nullable Object[] values = arguments.clone();
        for (int i = 0; i < values.length; i++) {
            if (loaded.kernel().parameters().get(i) instanceof Parameter.Shared shared) {
                values[i] = loaded.sharedArray(shared).create();
            }
        }
        return values;
    }

    /** Such values as the method takes them, with each record of arrays in place of its components. */
    @Nullable
    Object[] asDeclared(@Nullable Object[] values) {
        if (records.isEmpty()) {
            return values;
        }
        List<Declaration> declarations = loaded.kernel().declarations();
        @Nullable Object[] declared = new Object[declarations.size()];
        for (int i = 0; i < declared.length; i++) {
            Declaration each = declarations.get(i);
            declared[i] = each.isRecordOfArrays() ? records.get(each) : values[each.parameter()];
        }
        return declared;
    }
}
