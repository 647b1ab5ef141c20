package dev.kernelsmith.runtime.cuda;

import dev.kernelsmith.runtime.cuda.memory.CudaArray;
import dev.kernelsmith.runtime.cuda.memory.CudaBuffers;
import dev.kernelsmith.runtime.cuda.stream.MemoryMoves;
import dev.kernelsmith.runtime.cuda.stream.NodeChain;
import dev.kernelsmith.runtime.cuda.stream.Step;
import dev.kernelsmith.runtime.cuda.stream.StreamQueue;
import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.launch.Primitives;
import dev.kernelsmith.runtime.launch.Slicer;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** A command that CUDA can run as part of a graph. */
sealed interface GraphNode {
    /** CUDA describes a node's bytes as a row, whose length it limits. A longer move gains nothing from a graph anyway. */
    long MAX_MOVED_BYTES = 1L << 30;

    /** Empty for a command in which the host has a part to play. */
    static Optional<GraphNode> of(DeviceCommand command) {
        if (command instanceof DeviceCommand.Run run) {
            return ((CudaKernel) run.kernel()).node(run.launch());
        } else if (command.bytes() > MAX_MOVED_BYTES) {
            return Optional.empty();
        } else if (command instanceof DeviceCommand.Fill fill) {
            long bits = Primitives.bits(fill.value());
            return Optional.of(new Move(
                    moves -> CudaBuffers.fill(moves, (CudaArray) fill.target(), fill.offset(), fill.length(), bits)));
        } else if (command instanceof DeviceCommand.Copy copy) {
            CudaArray source = (CudaArray) copy.source();
            CudaArray target = (CudaArray) copy.target();
            if (!CudaBuffers.overlap(source, copy.sourceOffset(), target, copy.targetOffset(), copy.length())) {
                return Optional.of(new Move(moves -> moves.copy(
                        target.address(copy.targetOffset()), source.address(copy.sourceOffset()), copy.bytes())));
            }
        }
        return Optional.empty();
    }

    /** The same work outside a graph. */
    Step alone(StreamQueue queue, List<Fault> faults);

    /** A copy or a fill. */
    record Move(Consumer<MemoryMoves> work) implements GraphNode {
        @Override
        public Step alone(StreamQueue queue, List<Fault> faults) {
            return queue.step(null, work::accept);
        }
    }

    /** A launch that is one call to CUDA. */
    record Kernel(CudaKernel kernel, Launch launch, LoadedVariant variant, Slicer.Slice grid) implements GraphNode {
        @Override
        public Step alone(StreamQueue queue, List<Fault> faults) {
            return kernel.step(launch, variant, faults, null);
        }

        /** Whether it can fault or warn. */
        boolean reports() {
            return !launch.kernel().faultSites().isEmpty();
        }

        void addTo(NodeChain chain, long faultRecord, long serial) {
            variant.addTo(chain, faultRecord, serial, kernel.buffers(launch), variant.words(launch), grid);
        }
    }
}
