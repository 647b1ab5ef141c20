package dev.kernelsmith.runtime.wgpu;

import com.sun.jna.NativeLibrary;
import dev.kernelsmith.runtime.TestDevices;
import dev.kernelsmith.runtime.webgpu.api.Adapter;
import dev.kernelsmith.runtime.webgpu.api.Device;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.function.BooleanSupplier;

/** Loses a device in the middle of compiling a shader, as a vendor's compiler does when it fails. */
public final class Loss {
    private Loss() {}

    /** An adapter whose devices are lost at the first pipeline that they make once {@code armed} holds. */
    public static Adapter whileCompiling(BooleanSupplier armed) {
        Adapter real = WgpuBinding.INSTANCE
                .adapters(TestDevices.adapter().capabilities().backend())
                .stream()
                .filter(adapter -> adapter.capabilities()
                        .name()
                        .equals(TestDevices.adapter().capabilities().name()))
                .findFirst()
                .orElseThrow();
        return (Adapter) Proxy.newProxyInstance(
                Loss.class.getClassLoader(),
                new Class<?>[] {Adapter.class},
                (proxy, method, arguments) ->
                        method.getName().equals("open") ? losing(real.open(), armed) : method.invoke(real, arguments));
    }

    private static Object losing(Device device, BooleanSupplier armed) {
        return Proxy.newProxyInstance(
                Loss.class.getClassLoader(), new Class<?>[] {Device.class}, (proxy, method, arguments) -> {
                    if (method.getName().equals("createPipeline") && armed.getAsBoolean()) {
                        destroy(device);
                    }
                    try {
                        return method.invoke(device, arguments);
                    } catch (ReflectiveOperationException e) {
                        throw e.getCause();
                    }
                });
    }

    private static void destroy(Device device) throws ReflectiveOperationException {
        Field handle = WgpuDevice.class.getDeclaredField("handle");
        Method load = Library.class.getDeclaredMethod("load");
        handle.setAccessible(true);
        load.setAccessible(true);
        ((NativeLibrary) load.invoke(null))
                .getFunction("wgpuDeviceDestroy")
                .invokeVoid(new Object[] {handle.getLong(device)});
    }
}
