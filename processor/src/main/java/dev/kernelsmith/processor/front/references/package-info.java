/** Variables that hold arrays. Each stands for a placeholder while a kernel is translated, and for a choice among real arrays after that. */
@NullMarked
package dev.kernelsmith.processor.front.references;

import org.jspecify.annotations.NullMarked;
