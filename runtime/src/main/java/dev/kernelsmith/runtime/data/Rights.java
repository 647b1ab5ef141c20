package dev.kernelsmith.runtime.data;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.WeakHashMap;

/** Finds a lookup with which the private members of a user's class can be reached. */
public final class Rights {
    private static final Map<Module, WeakReference<Lookup>> LAUNCHERS =
            Collections.synchronizedMap(new WeakHashMap<>());

    private Rights() {}

    /** Notes a launcher's lookup, so that its module need not open its packages to the runtime. */
    public static void grant(Lookup launcher) {
        Module module = launcher.lookupClass().getModule();
        if (module.isNamed()) {
            LAUNCHERS.put(module, new WeakReference<>(launcher));
        }
    }

    /** A lookup with private access to a class, unless its module forbids that. */
    public static Optional<Lookup> in(Class<?> type) {
        Rights.class.getModule().addReads(type.getModule());
        List<Lookup> candidates = new ArrayList<>(List.of(MethodHandles.lookup()));
        synchronized (LAUNCHERS) {
            LAUNCHERS.values().stream()
                    .map(WeakReference::get)
                    .filter(Objects::nonNull)
                    .forEach(candidates::add);
        }
        return candidates.stream()
                .flatMap(candidate -> in(type, candidate).stream())
                .findFirst();
    }

    private static Optional<Lookup> in(Class<?> type, Lookup caller) {
        try {
            return Optional.of(MethodHandles.privateLookupIn(type, caller));
        } catch (IllegalAccessException e) {
            return Optional.empty();
        }
    }
}
