package dev.kernelsmith.selftest;

import dev.kernelsmith.runtime.GpuOptions;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/** A copy of the self-test whose shaders are changed on their way to the device, as a driver with some fault changes them. */
final class FaultyDriver extends URLClassLoader {
    private final UnaryOperator<String> fault;

    FaultyDriver(UnaryOperator<String> fault) {
        super(
                new URL[] {SelfTest.class.getProtectionDomain().getCodeSource().getLocation()},
                SelfTest.class.getClassLoader());
        this.fault = fault;
    }

    boolean runSelfTest(GpuOptions options, Consumer<String> report) throws ReflectiveOperationException {
        return (boolean) loadClass(SelfTest.class.getName())
                .getMethod("run", GpuOptions.class, Consumer.class)
                .invoke(null, options, report);
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith(SelfTest.class.getPackageName())) return super.loadClass(name, resolve);
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        if (!name.endsWith(".wgsl")) return super.getResourceAsStream(name);
        try (InputStream file = super.getResourceAsStream(name)) {
            String shader = new String(file.readAllBytes(), StandardCharsets.UTF_8);
            return new ByteArrayInputStream(fault.apply(shader).getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
