/** The frameworks that are compared, each behind a session that owns its device memory. */
@NullMarked
package dev.kernelsmith.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
