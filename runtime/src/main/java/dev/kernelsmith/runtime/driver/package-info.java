/**
 * The one interface between the public runtime and the devices. Not exported.
 *
 * <p>Above it are argument checks, ordering between threads, and the delivery of faults. Below it is only how one
 * device stores arrays and runs a kernel.
 */
@NullMarked
package dev.kernelsmith.runtime.driver;

import org.jspecify.annotations.NullMarked;
