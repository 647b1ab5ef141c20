package dev.kernelsmith.runtime.session;

import dev.kernelsmith.runtime.data.ArrayRecord;
import dev.kernelsmith.runtime.data.ArrayRecord.Component;
import dev.kernelsmith.runtime.data.HostArray;
import dev.kernelsmith.runtime.data.ValueLayout;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a {@code GpuBuffer} of a record of arrays. One that was uploaded owns its buffers. Any other has slices that
 * cover its buffers, so that closing it leaves them open.
 */
public final class RecordHandle {
    private final Buffers owner;
    private final ArrayRecord layout;
    private final List<Object> leaves;

    private RecordHandle(Buffers owner, ArrayRecord layout, List<Object> leaves) {
        this.owner = owner;
        this.layout = layout;
        this.leaves = List.copyOf(leaves);
    }

    /** An array that is in several components gets one buffer. */
    public static RecordHandle upload(Buffers owner, Object record) {
        ArrayRecord layout = ArrayRecord.of(record.getClass());
        Function<String, String> role = path -> role(layout, path);
        List<Object> leaves = new ArrayList<>(layout.takeApart(record, role));
        Map<Object, BufferHandle> uploaded = new IdentityHashMap<>();
        try {
            for (int i = 0; i < leaves.size(); i++) {
                Component leaf = layout.leaves().get(i);
                leaves.set(
                        i,
                        leaf.type().isArray()
                                ? uploaded.computeIfAbsent(
                                        leaves.get(i),
                                        array -> owner.upload(HostArray.of(array, () -> role.apply(leaf.path()))))
                                : scalar(leaf.type(), leaves.get(i), role.apply(leaf.path())));
            }
        } catch (RuntimeException | Error e) {
            uploaded.values().forEach(owner::close);
            throw e;
        }
        return new RecordHandle(owner, layout, leaves);
    }

    /** Takes a handle for each array and each record of arrays, and a value for each other component. */
    public static RecordHandle compose(Buffers owner, Class<?> type, @Nullable Object[] parts) {
        ArrayRecord layout = ArrayRecord.of(type);
        List<Component> components = layout.components();
        if (parts.length != components.size()) {
            throw new IllegalArgumentException(type.getSimpleName() + " has the components "
                    + components.stream().map(Component::path).toList() + ", but " + parts.length + " were given");
        }
        List<Object> leaves = new ArrayList<>();
        for (int i = 0; i < parts.length; i++) {
            Class<?> wanted = components.get(i).type();
            String role = role(layout, components.get(i).path());
            Object part = parts[i];
            if (part == null) {
                throw new NullPointerException(role + " is null");
            } else if (part instanceof BufferHandle buffer && buffer.shape().arrayType() == wanted) {
                leaves.add(buffer);
            } else if (part instanceof RecordHandle record && record.layout.type() == wanted) {
                leaves.addAll(record.leaves);
            } else if (wanted.isArray() || ArrayRecord.isOne(wanted)) {
                throw new IllegalArgumentException(
                        role + " must be a GpuBuffer of " + wanted.getTypeName() + ", not a " + kindOf(part));
            } else {
                leaves.add(scalar(wanted, part, role));
            }
        }
        return borrowing(owner, layout, leaves);
    }

    /** What an argument is, for a message. */
    public static String kindOf(Object value) {
        return value instanceof BufferHandle || value instanceof RecordHandle
                ? value.toString()
                : value.getClass().getTypeName();
    }

    public ArrayRecord layout() {
        return layout;
    }

    /** A {@link BufferHandle} for each array, and the value of each scalar. */
    public List<Object> leaves() {
        return leaves;
    }

    public List<BufferHandle> buffers() {
        return leaves.stream()
                .filter(BufferHandle.class::isInstance)
                .map(BufferHandle.class::cast)
                .toList();
    }

    /** A slice that covers a component which is an array. */
    public BufferHandle array(Component component) {
        checkUsable();
        return cover(owner, (BufferHandle) leaves.get(component.firstLeaf()));
    }

    /** A component that is itself a record of arrays. */
    public RecordHandle record(Component component) {
        checkUsable();
        ArrayRecord inner = ArrayRecord.of(component.type());
        int first = component.firstLeaf();
        return borrowing(
                owner, inner, leaves.subList(first, first + inner.leaves().size()));
    }

    Buffers owner() {
        return owner;
    }

    /** Names a leaf at the start of a message. */
    String role(int leaf) {
        return role(layout, layout.leaves().get(leaf).path());
    }

    /** Throws unless all its buffers are open, and of one {@code Gpu} with it. */
    void checkUsable() {
        for (int i = 0; i < leaves.size(); i++) {
            if (leaves.get(i) instanceof BufferHandle buffer && !owner.isUsable(buffer)) {
                owner.stateOf(buffer, role(i));
            }
        }
    }

    private static RecordHandle borrowing(Buffers owner, ArrayRecord layout, List<Object> leaves) {
        new RecordHandle(owner, layout, leaves).checkUsable();
        return new RecordHandle(
                owner,
                layout,
                leaves.stream()
                        .map(leaf -> leaf instanceof BufferHandle buffer ? cover(owner, buffer) : leaf)
                        .toList());
    }

    private static BufferHandle cover(Buffers owner, BufferHandle buffer) {
        return owner.slice(buffer, 0, buffer.shape().length());
    }

    /** The value as Java would assign it to the type. */
    private static Object scalar(Class<?> type, Object value, String role) {
        Object one = Array.newInstance(type, 1);
        try {
            Array.set(one, 0, value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    role + " must be a " + type.getTypeName() + ", not a " + kindOf(value), e);
        }
        Object converted = Array.get(one, 0);
        ValueLayout.of(type).wordsOf(converted, () -> role);
        return converted;
    }

    private static String role(ArrayRecord layout, String path) {
        return "Component " + path + " of " + layout.type().getSimpleName();
    }

    @Override
    public String toString() {
        StringJoiner text =
                new StringJoiner(", ", "GpuBuffer of " + layout.type().getSimpleName() + "[", "]");
        for (int i = 0; i < leaves.size(); i++) {
            Object leaf = leaves.get(i);
            text.add(layout.leaves().get(i).path() + "="
                    + (leaf instanceof BufferHandle buffer ? buffer.shape() : leaf));
        }
        return text.toString();
    }
}
