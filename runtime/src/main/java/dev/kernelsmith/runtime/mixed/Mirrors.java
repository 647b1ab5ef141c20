package dev.kernelsmith.runtime.mixed;

import dev.kernelsmith.runtime.driver.DeviceBuffer;
import dev.kernelsmith.runtime.driver.Download;
import dev.kernelsmith.runtime.driver.Driver;
import dev.kernelsmith.runtime.driver.ElementType;
import dev.kernelsmith.runtime.driver.HostSpan;
import java.lang.reflect.Array;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The guest's copies of the main device's buffers. Elements cross only when they are needed on the side that lacks them,
 * so a loop of one side's kernels copies nothing after its first pass.
 */
final class Mirrors {
    private static final int PART_BYTES = 32 << 20;

    private final Pair pair;
    private final IdentityHashMap<DeviceBuffer, Mirror> mirrors = new IdentityHashMap<>();

    /** A copy, and which sides have the present elements. At least one does. */
    private static final class Mirror {
        final DeviceBuffer copy;
        final ElementType type;
        boolean onMain = true;
        boolean onGuest;

        Mirror(DeviceBuffer copy, ElementType type) {
            this.copy = copy;
            this.type = type;
        }
    }

    Mirrors(Pair pair) {
        this.pair = pair;
    }

    /** Gives the main device a buffer's present elements, which it may then change. */
    void useOnMain(DeviceBuffer buffer, boolean writes) {
        Mirror mirror = mirrors.get(buffer);
        if (mirror != null) {
            if (!mirror.onMain) {
                carry(mirror.type, pair.guest(), mirror.copy, pair.main(), buffer);
                mirror.onMain = true;
            }
            mirror.onGuest &= !writes;
        }
    }

    /** Gives the guest a buffer's present elements, and returns its copy. */
    DeviceBuffer readOnGuest(DeviceBuffer buffer, ElementType type) {
        Mirror mirror = mirrorOf(buffer, type);
        if (!mirror.onGuest) {
            carry(type, pair.main(), buffer, pair.guest(), mirror.copy);
            mirror.onGuest = true;
        }
        return mirror.copy;
    }

    /** Says that the guest has been given a command that changes its copy, which was up to date or is wholly replaced. */
    void writtenOnGuest(DeviceBuffer buffer) {
        Mirror mirror = Objects.requireNonNull(mirrors.get(buffer));
        mirror.onGuest = true;
        mirror.onMain = false;
    }

    /** Gives a command from the host to each side that is up to date. */
    void change(DeviceBuffer buffer, BiConsumer<Driver, DeviceBuffer> command) {
        Mirror mirror = mirrors.get(buffer);
        if (mirror == null || !mirror.onGuest) {
            command.accept(pair.main(), buffer);
            return;
        }
        boolean onBoth = mirror.onMain;
        mirror.onMain = false;
        command.accept(pair.guest(), mirror.copy);
        if (onBoth) {
            pair.untraced(() -> command.accept(pair.main(), buffer));
            mirror.onMain = true;
        }
    }

    Download download(DeviceBuffer buffer, int offset, int length) {
        Mirror mirror = onlyOnGuest(buffer);
        return mirror == null
                ? pair.main().download(buffer, offset, length)
                : pair.guest().download(mirror.copy, offset, length);
    }

    void copy(DeviceBuffer source, int sourceOffset, DeviceBuffer target, int targetOffset, int length) {
        Mirror away = onlyOnGuest(source) != null ? onlyOnGuest(source) : onlyOnGuest(target);
        if (away == null || !fits(source, away.type) || !fits(target, away.type)) {
            useOnMain(source, false);
            useOnMain(target, true);
            pair.main().copy(source, sourceOffset, target, targetOffset, length);
            return;
        }
        DeviceBuffer from = readOnGuest(source, away.type);
        DeviceBuffer to = length == target.length() ? mirrorOf(target, away.type).copy : readOnGuest(target, away.type);
        pair.guest().copy(from, sourceOffset, to, targetOffset, length);
        writtenOnGuest(target);
    }

    boolean has(DeviceBuffer buffer) {
        return mirrors.containsKey(buffer);
    }

    void forget(DeviceBuffer buffer) {
        Mirror mirror = mirrors.remove(buffer);
        if (mirror != null) {
            pair.guest().release(mirror.copy);
        }
    }

    /** Whether the guest can hold a copy. */
    boolean fits(DeviceBuffer buffer, ElementType type) {
        return (long) buffer.length() * type.bytes() <= pair.guest().info().maxBufferBytes();
    }

    private @Nullable Mirror onlyOnGuest(DeviceBuffer buffer) {
        Mirror mirror = mirrors.get(buffer);
        return mirror == null || mirror.onMain ? null : mirror;
    }

    private Mirror mirrorOf(DeviceBuffer buffer, ElementType type) {
        if (!mirrors.containsKey(buffer)) {
            pair.untraced(() ->
                    mirrors.put(buffer, new Mirror(pair.guest().allocate(type.arrayType(), buffer.length()), type)));
        }
        return Objects.requireNonNull(mirrors.get(buffer));
    }

    private void carry(ElementType type, Driver from, DeviceBuffer source, Driver to, DeviceBuffer target) {
        int length = source.length();
        int most = Math.min(length, PART_BYTES / type.bytes());
        HostSpan room = HostSpan.of(Array.newInstance(type.arrayType().getComponentType(), most));
        pair.untraced(() -> {
            for (int done = 0; done < length; ) {
                HostSpan part = room.slice(0, Math.min(most, length - done));
                Download download = from.download(source, done, part.length());
                try {
                    pair.finish(from);
                } catch (RuntimeException | Error e) {
                    download.discard();
                    throw e;
                }
                download.copyTo(part);
                to.write(target, done, part);
                done += part.length();
            }
        });
    }
}
