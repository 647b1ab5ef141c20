package dev.kernelsmith.runtime.webgpu;

import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.webgpu.api.Encoder;
import java.util.List;
import java.util.function.Consumer;

/** A launch or a move that is worked out, so that any number of commands can be made of it at little cost. */
interface CommandPlan {
    /** Makes a command that adds its fault to a list. Any thread may ask. */
    Command start(List<Fault> faults);

    /** The plan of something that any batch has room for, and that cannot fault. */
    static CommandPlan of(Consumer<Encoder> encoding) {
        Command command = Command.of(batch -> encoding.accept(batch.encoder()));
        return faults -> command;
    }
}
