package dev.kernelsmith.runtime.mixed;

import dev.kernelsmith.format.Access;
import dev.kernelsmith.runtime.descriptor.KernelDescriptor;
import dev.kernelsmith.runtime.descriptor.Variant;
import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.DeviceCommand;
import dev.kernelsmith.runtime.driver.DeviceGraph;
import dev.kernelsmith.runtime.driver.DeviceInfo;
import dev.kernelsmith.runtime.driver.DeviceKernel;
import dev.kernelsmith.runtime.driver.DeviceRange;
import dev.kernelsmith.runtime.driver.Download;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.Fault;
import dev.kernelsmith.runtime.driver.Fence;
import dev.kernelsmith.runtime.driver.HostSpan;
import dev.kernelsmith.runtime.driver.Launch;
import dev.kernelsmith.runtime.driver.Trace;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A device that also takes the kernels which have no variant in its language. They run on a guest device, which is opened
 * for the first of them. Until then every call goes straight to the main device, whose buffers are the ones handed out.
 */
public final class MixedDriver implements Driver {
    private static final System.Logger LOG = System.getLogger("dev.kernelsmith");

    private final Driver main;
    private final String language;
    private final Supplier<Driver> guestOpener;
    private final Set<String> warnedAbout = new HashSet<>();
    private volatile @Nullable Pair pair;

    /** A kernel that runs on the main device. */
    private final class HomeKernel implements DeviceKernel {
        private final DeviceKernel ready;

        HomeKernel(DeviceKernel ready) {
            this.ready = ready;
        }

        @Override
        public void launch(Launch launch) {
            Pair both = pair;
            if (both != null) {
                both.readyMain(launch);
            }
            ready.launch(launch);
        }
    }

    /** @param language that of the variants which the main device runs */
    public MixedDriver(Driver main, String language, Supplier<Driver> guestOpener) {
        this.main = main;
        this.language = language;
        this.guestOpener = guestOpener;
    }

    @Override
    public DeviceInfo info() {
        return main.info();
    }

    @Override
    public Driver runnerOf(KernelDescriptor kernel) {
        return isAtHome(kernel) ? this : pair().guest();
    }

    @Override
    public DeviceBuffer allocate(Class<?> arrayType, int length) {
        return main.allocate(arrayType, length);
    }

    @Override
    public DeviceBuffer allocateUncleared(Class<?> arrayType, int length) {
        return main.allocateUncleared(arrayType, length);
    }

    @Override
    public DeviceBuffer upload(Object array) {
        return main.upload(array);
    }

    @Override
    public DeviceBuffer lend(Object array, Access access) {
        return main.lend(array, access);
    }

    @Override
    public DeviceBuffer lendFor(KernelDescriptor kernel, Object array, Access access) {
        return isAtHome(kernel)
                ? lend(array, access)
                : new GuestLoan(pair().guest().lend(array, access));
    }

    @Override
    public void write(DeviceBuffer buffer, int offset, HostSpan source) {
        change(buffer, (device, copy) -> device.write(copy, offset, source));
    }

    @Override
    public void fill(DeviceBuffer buffer, int offset, int length, Object value) {
        change(buffer, (device, copy) -> device.fill(copy, offset, length, value));
    }

    @Override
    public Download download(DeviceBuffer buffer, int offset, int length) {
        if (buffer instanceof GuestLoan loan) {
            return pair().guest().download(loan.onGuest(), offset, length);
        }
        Pair both = pair;
        return both == null
                ? main.download(buffer, offset, length)
                : both.mirrors().download(buffer, offset, length);
    }

    @Override
    public void copy(DeviceBuffer source, int sourceOffset, DeviceBuffer target, int targetOffset, int length) {
        Pair both = pair;
        if (both == null) {
            main.copy(source, sourceOffset, target, targetOffset, length);
        } else {
            both.mirrors().copy(source, sourceOffset, target, targetOffset, length);
        }
    }

    @Override
    public void release(DeviceBuffer buffer) {
        if (buffer instanceof GuestLoan loan) {
            pair().guest().release(loan.onGuest());
            return;
        }
        Pair both = pair;
        if (both != null) {
            both.mirrors().forget(buffer);
        }
        main.release(buffer);
    }

    @Override
    public DeviceKernel prepare(KernelDescriptor kernel) {
        if (!isAtHome(kernel)) {
            warn(kernel, pair().guest().info());
            return new GuestKernel(pair(), kernel);
        }
        return new HomeKernel(main.prepare(kernel));
    }

    /** The guest mirrors whole buffers, so a slice reaches it as a buffer of its own. */
    @Override
    public boolean canBind(KernelDescriptor kernel, DeviceRange range, boolean written) {
        return isAtHome(kernel) && main.canBind(kernel, range, written);
    }

    @Override
    public boolean bindsReadBesideWritten() {
        return main.bindsReadBesideWritten();
    }

    /** Only the main device joins commands. A move of a buffer that the guest uses is left to find the better side. */
    @Override
    public boolean canJoin(DeviceCommand command) {
        Pair both = pair;
        if (command instanceof DeviceCommand.Run run) {
            return run.kernel() instanceof HomeKernel && main.canJoin(forMain(command));
        }
        return main.canJoin(command) && (both == null || !both.movesMirrored(command));
    }

    @Override
    public DeviceGraph join(List<DeviceCommand> commands) {
        DeviceGraph joined =
                main.join(commands.stream().map(MixedDriver::forMain).toList());
        return new DeviceGraph() {
            @Override
            public void launch(List<Fault> faults) {
                Pair both = pair;
                if (both != null) {
                    commands.forEach(both::readyMain);
                }
                joined.launch(faults);
            }

            @Override
            public void release() {
                joined.release();
            }
        };
    }

    @Override
    public void trace(@Nullable Trace trace) {
        Pair both = pair;
        if (both == null) {
            main.trace(trace);
        } else {
            both.trace(trace);
        }
    }

    @Override
    public Fence fence() {
        Pair both = pair;
        return both == null ? main.fence() : both.fence();
    }

    @Override
    public void cancel(Launch launch) {
        main.cancel(launch);
        Pair both = pair;
        if (both != null) {
            both.cancelOnGuest(launch);
        }
    }

    @Override
    public boolean cancelAll() {
        Pair both = pair;
        boolean onGuest = both != null && both.guest().cancelAll();
        return main.cancelAll() || onGuest;
    }

    @Override
    public void close() {
        Pair both = pair;
        try {
            if (both != null) {
                both.guest().close();
            }
        } finally {
            main.close();
        }
    }

    private static DeviceCommand forMain(DeviceCommand command) {
        return command instanceof DeviceCommand.Run run
                ? new DeviceCommand.Run(((HomeKernel) run.kernel()).ready, run.launch())
                : command;
    }

    private boolean isAtHome(KernelDescriptor kernel) {
        for (Variant variant : kernel.variants()) {
            if (variant.language().equals(language)) {
                return true;
            }
        }
        return false;
    }

    private Pair pair() {
        Pair both = pair;
        if (both == null) {
            both = new Pair(main, guestOpener.get());
            pair = both;
        }
        return both;
    }

    private void change(DeviceBuffer buffer, BiConsumer<Driver, DeviceBuffer> command) {
        Pair both = pair;
        if (both == null) {
            command.accept(main, buffer);
        } else {
            both.mirrors().change(buffer, command);
        }
    }

    private void warn(KernelDescriptor kernel, DeviceInfo guest) {
        String owner = kernel.owner().getName();
        if (warnedAbout.add(owner)) {
            LOG.log(
                    System.Logger.Level.WARNING,
                    "The kernels of " + owner + " were compiled without " + language.toUpperCase(Locale.ROOT)
                            + ", so they run on " + guest.label() + ", and their buffers are copied between that and "
                            + info().label() + ". Recompile " + owner + " with the present processor and its default"
                            + " targets to spare the copies.");
        }
    }
}
