/** The checked device: the JVM device on one thread, watched for races and for what makes GPUs slow. Not exported. */
@NullMarked
package dev.kernelsmith.runtime.checked;

import org.jspecify.annotations.NullMarked;
