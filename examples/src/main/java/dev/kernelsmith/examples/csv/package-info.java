/** Finding the table of numbers in a CSV file as spreadsheets save it. Nothing here concerns the GPU. */
@NullMarked
package dev.kernelsmith.examples.csv;

import org.jspecify.annotations.NullMarked;
