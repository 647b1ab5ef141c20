package dev.kernelsmith.conformance.harness;

import java.util.List;

/** The public kernels of a class, as translated from its source and from its class file. */
public final class BothFrontEnds implements AutoCloseable {
    private final Class<?> owner;
    private Forwarders forwarders;

    public BothFrontEnds(Class<?> owner) {
        this.owner = owner;
    }

    /** The forms of a kernel that differ on this device. */
    public synchronized List<KernelMethod> of(String name, Device device) {
        KernelMethod fromSource = KernelMethod.of(owner, name);
        if (!device.runsTranslatedCode()) return List.of(fromSource);
        if (forwarders == null) forwarders = new Forwarders(owner);
        return List.of(fromSource, forwarders.kernel(name));
    }

    @Override
    public synchronized void close() {
        if (forwarders != null) forwarders.close();
    }
}
