/** The front end for Java source. It types each expression itself, and inlines helpers as it goes. */
@NullMarked
package dev.kernelsmith.processor.source;

import org.jspecify.annotations.NullMarked;
