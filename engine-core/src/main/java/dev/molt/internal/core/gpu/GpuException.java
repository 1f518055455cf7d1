package dev.molt.internal.core.gpu;

import org.lwjgl.sdl.SDLError;

/** SDL's renderer has refused a call, as when the device is lost or out of memory. */
public final class GpuException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private GpuException(String message) {
        super(message);
    }

    /** Throws a {@code GpuException} with SDL's error message if {@code succeeded} is false. */
    static void check(boolean succeeded, String action) {
        if (!succeeded) {
            throw new GpuException("The GPU cannot " + action + ": " + SDLError.SDL_GetError());
        }
    }
}
