package dev.kernelsmith.natives;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class SettingsTest {
    @Test
    void onlyWindowsIgnoresTheCaseOfAVariable() {
        Map<String, String> environment = Map.of("Path", "folder");
        assertThat(new Settings(Map.of("os.name", "Windows 11"), environment).variable("PATH"))
                .contains("folder");
        assertThat(new Settings(Map.of("os.name", "Linux"), environment).variable("PATH"))
                .isEmpty();
    }
}
