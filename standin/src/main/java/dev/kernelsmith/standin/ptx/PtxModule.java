package dev.kernelsmith.standin.ptx;

import dev.kernelsmith.standin.memory.AddressSpace;
import dev.kernelsmith.standin.memory.Region;
import dev.kernelsmith.standin.ptx.parse.ModuleParser;
import dev.kernelsmith.standin.ptx.parse.ParsedModule;
import java.util.Arrays;
import java.util.Optional;

/** A module that is loaded, with its global variables. */
public final class PtxModule {
    private final ParsedModule parsed;
    private final AddressSpace memory;

    private PtxModule(ParsedModule parsed, AddressSpace memory) {
        this.parsed = parsed;
        this.memory = memory;
    }

    /** @throws PtxException if the text is not valid, or has an instruction that is not known here */
    public static PtxModule load(String text, AddressSpace memory) {
        return new PtxModule(new ModuleParser(text, memory).parse(), memory);
    }

    /** 70 for {@code .version 7.0}. */
    public int version() {
        return parsed.version();
    }

    /** 75 for {@code .target sm_75}. */
    public int target() {
        return parsed.target();
    }

    public Optional<Entry> entry(String name) {
        return Arrays.stream(parsed.program().routines)
                .filter(routine -> routine.isEntry && routine.isDefined && routine.name.equals(name))
                .findFirst()
                .map(routine -> new Entry(parsed.program(), routine, memory));
    }

    public Optional<Region> variable(String name) {
        return parsed.globals().stream()
                .filter(region -> region.name().equals(name))
                .findFirst();
    }

    public void unload() {
        parsed.globals().forEach(memory::free);
    }
}
