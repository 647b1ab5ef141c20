/** Reductions, scans, sorting, matrix products and more, written as kernels. */
module dev.kernelsmith.algorithms {
    requires transitive dev.kernelsmith.runtime;
    requires static org.jspecify;

    exports dev.kernelsmith.algorithms;
}
