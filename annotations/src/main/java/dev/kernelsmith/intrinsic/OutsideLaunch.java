package dev.kernelsmith.intrinsic;

/** The failure of an intrinsic that has no meaning for a lone call. */
final class OutsideLaunch {
    private OutsideLaunch() {}

    static IllegalStateException failure(String operation) {
        return new IllegalStateException(operation + " needs the other invocations of its workgroup, so this kernel"
                + " cannot be called as a plain Java method. Run it through its generated launcher (FooGpu for the"
                + " class Foo). With -Dkernelsmith.device=jvm it runs on the JVM, where breakpoints work.");
    }
}
