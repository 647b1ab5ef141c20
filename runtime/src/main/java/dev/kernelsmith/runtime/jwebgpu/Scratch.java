package dev.kernelsmith.runtime.jwebgpu;

import com.github.xpenatan.jParser.idl.IDLBase;
import java.util.ArrayList;
import java.util.List;

/** The native descriptors of one call. */
final class Scratch implements AutoCloseable {
    private final List<IDLBase> objects = new ArrayList<>();

    <T extends IDLBase> T keep(T object) {
        objects.add(object);
        return object;
    }

    @Override
    public void close() {
        objects.forEach(IDLBase::dispose);
    }
}
