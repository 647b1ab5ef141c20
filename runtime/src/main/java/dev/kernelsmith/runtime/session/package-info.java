/**
 * The order of one {@code Gpu}'s commands, its buffers, the delivery of its faults, and its futures. Not exported.
 *
 * <p>A command is given to the driver inside the {@code Session}, and leaves an {@code Effect} in the {@code Ledger}. When a
 * fence is passed, the effects before it spoil buffers and hand faults to the calls that must throw them.
 *
 * <p>While a thread has a {@code Capture}, its calls leave their {@code Operation}s there, and a {@code Graph} gives them later.
 */
@NullMarked
package dev.kernelsmith.runtime.session;

import org.jspecify.annotations.NullMarked;
