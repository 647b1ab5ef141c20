module com.example.library {
    requires transitive dev.kernelsmith.runtime;

    exports com.example.library;
}
