package dev.kernelsmith.natives;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The system properties and environment variables that steer the tool. A blank value counts as unset. */
record Settings(Map<String, String> properties, Map<String, String> environment) {

    static Settings ofThisProcess() {
        Map<String, String> properties = new HashMap<>();
        System.getProperties().forEach((key, value) -> properties.put(key.toString(), value.toString()));
        return new Settings(properties, System.getenv());
    }

    Optional<String> property(String name) {
        return Optional.ofNullable(properties.get(name)).filter(value -> !value.isBlank());
    }

    Optional<String> variable(String name) {
        // Windows spells it Path. Elsewhere a variable in another case is another variable.
        boolean anyCase = property("os.name").orElse("").startsWith("Windows");
        return environment.entrySet().stream()
                .filter(entry -> anyCase
                        ? entry.getKey().equalsIgnoreCase(name)
                        : entry.getKey().equals(name))
                .map(Map.Entry::getValue)
                .filter(value -> !value.isBlank())
                .findFirst();
    }

    Optional<Platform> host() {
        return Platform.of(property("os.name").orElse(""), property("os.arch").orElse(""));
    }

    String describeHost() {
        return property("os.name").orElse("") + " on " + property("os.arch").orElse("");
    }

    Path cacheDirectory() {
        return property("kernelsmith.cache")
                .or(() -> variable("KERNELSMITH_CACHE"))
                .map(Path::of)
                .or(() -> variable("XDG_CACHE_HOME").map(base -> Path.of(base, "kernelsmith", "build")))
                .orElseGet(() -> Path.of(property("user.home").orElse("."), ".cache", "kernelsmith", "build"))
                .toAbsolutePath();
    }
}
