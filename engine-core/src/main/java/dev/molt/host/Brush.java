package dev.molt.host;

/**
 * The colour and blending for one call of a {@link RenderBackend}. Each channel lies between 0 and 1, and alpha is not
 * premultiplied. Molt reuses the object, so it is valid only during the call.
 */
public interface Brush {
    float r();

    float g();

    float b();

    float a();

    /** Whether the colour, times its alpha, is added to the picture instead of covering it. */
    boolean isAdditive();
}
