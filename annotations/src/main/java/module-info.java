/** The kernel language: annotations, and intrinsics with their plain-Java bodies. */
module dev.kernelsmith.annotation {
    requires static org.jspecify;

    exports dev.kernelsmith.annotation;
    exports dev.kernelsmith.intrinsic;
}
