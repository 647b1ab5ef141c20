/** Compares a GPU and its driver with Java, and reports what differs. */
module dev.kernelsmith.selftest {
    requires transitive dev.kernelsmith.runtime;
    requires static org.jspecify;

    exports dev.kernelsmith.selftest;
}
