/** The kernels that drivers are most likely to get wrong, with what Java gives for them. Not exported. */
@NullMarked
package dev.kernelsmith.selftest.checks;

import org.jspecify.annotations.NullMarked;
