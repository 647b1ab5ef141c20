package dev.kernelsmith.runtime.webgpu.api;

/** A physical device, as one back end sees it. */
public interface Adapter {
    Binding binding();

    Capabilities capabilities();

    /** Opens a device with all the capabilities. */
    Device open();
}
