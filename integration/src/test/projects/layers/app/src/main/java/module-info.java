module com.example.app {
    requires com.example.library;
    requires dev.kernelsmith.algorithms;
}
