package dev.kernelsmith.spark;

import dev.kernelsmith.runtime.GpuException;
import dev.kernelsmith.runtime.GpuInfo;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds the adapter for one of Spark's GPU addresses. To Spark they are just the words that a discovery script printed,
 * and its own script prints nvidia-smi's indices. Adapters are in another order, so they are matched by UUID.
 */
final class Addresses {
    private static final Pattern INDEX = Pattern.compile("[0-9]+");
    private static final Pattern UUID_TEXT =
            Pattern.compile("(?:GPU-)?(\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12})");

    private Addresses() {}

    /** @throws GpuException if the address is not certainly one of the adapters */
    static GpuInfo resolve(String address, List<GpuInfo> adapters, NvidiaSmi nvidiaSmi) {
        try {
            String name = address.strip();
            UUID uuid = parse(INDEX.matcher(name).matches() ? nvidiaSmi.uuidOf(name) : name);
            return adapters.stream()
                    .filter(adapter -> adapter.uuid().equals(Optional.of(uuid)))
                    .findFirst()
                    .orElseThrow(() -> new GpuException("no adapter has its UUID " + uuid
                            + ". Does this executor have the GPU's Vulkan driver? In a container,"
                            + " NVIDIA_DRIVER_CAPABILITIES must include graphics"));
        } catch (GpuException e) {
            throw new GpuException(
                    "Spark has assigned the GPU '" + address + "' to this task, but " + e.getMessage() + ". "
                            + describe(adapters),
                    e.getCause());
        }
    }

    private static UUID parse(String text) {
        Matcher uuid = UUID_TEXT.matcher(text);
        if (!uuid.matches()) {
            throw new GpuException("'" + text + "' is neither an index of nvidia-smi nor the UUID of a whole GPU");
        }
        return UUID.fromString(uuid.group(1));
    }

    private static String describe(List<GpuInfo> adapters) {
        return adapters.isEmpty()
                ? "No adapter was found."
                : adapters.stream()
                        .map(adapter -> adapter + " with "
                                + adapter.uuid().map(UUID::toString).orElse("no UUID"))
                        .collect(Collectors.joining("; ", "Found: ", "."));
    }
}
