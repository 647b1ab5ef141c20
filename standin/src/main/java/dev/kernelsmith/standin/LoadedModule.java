package dev.kernelsmith.standin;

import dev.kernelsmith.standin.ptx.Entry;
import dev.kernelsmith.standin.ptx.PtxModule;
import dev.kernelsmith.standin.ptx.code.PtxException;
import java.util.HashMap;
import java.util.Map;

/** A module in a context, which owns the handles of its functions. */
final class LoadedModule implements Card.Resource {
    private final Card card;
    private final PtxModule module;
    private final Map<String, Long> functions = new HashMap<>();

    private LoadedModule(Card card, PtxModule module) {
        this.card = card;
        this.module = module;
    }

    static LoadedModule of(Card card, String ptx) {
        card.controls.loading(ptx);
        PtxModule module;
        try {
            module = PtxModule.load(ptx, card.memory);
        } catch (PtxException e) {
            throw Refusal.misuse(Status.INVALID_PTX, String.valueOf(e.getMessage()));
        }
        if (module.version() > card.machine.newestPtx()) {
            module.unload();
            throw Refusal.mishap(Status.UNSUPPORTED_PTX_VERSION, "the PTX is newer than the driver");
        }
        if (module.target() > card.machine.computeCapability()) {
            module.unload();
            throw Refusal.mishap(Status.INVALID_PTX, "the target is newer than the device");
        }
        return new LoadedModule(card, module);
    }

    synchronized long function(String name) {
        Entry entry = module.entry(name).orElseThrow(() -> Refusal.misuse(Status.NOT_FOUND, "there is no " + name));
        if (entry.parameterSizes().size() != 1 || entry.parameterSizes().get(0) > Machine.PARAMETER_BYTES) {
            throw Refusal.misuse(Status.INVALID_PTX, name + " must have one parameter, of 4,096 bytes at most");
        }
        return functions.computeIfAbsent(name, key -> card.add(new EntryPoint(card, entry)));
    }

    long variable(String name) {
        return module.variable(name)
                .orElseThrow(() -> Refusal.misuse(Status.NOT_FOUND, "there is no " + name))
                .base();
    }

    @Override
    public synchronized void destroy() {
        functions.values().forEach(card::forget);
        module.unload();
    }

    @Override
    public String describe() {
        return "a module";
    }
}
