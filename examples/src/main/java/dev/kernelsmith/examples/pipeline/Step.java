package dev.kernelsmith.examples.pipeline;

/** What the pipeline can do to a picture. */
public enum Step {
    /** A Gaussian blur. The colour of invisible pixels does not bleed into their neighbours. */
    BLUR,
    /** The strength of each channel's edges. The outline of what is visible is an edge, and the result is opaque. */
    SOBEL,
    /** Spreads the visible pixels evenly from dark to bright, and keeps their hue and saturation. */
    EQUALISE
}
