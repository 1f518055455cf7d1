package dev.molt.host;

import dev.molt.Camera;
import dev.molt.Canvas;
import org.joml.Matrix3x2fc;

/** A host's canvas that transforms what it draws by itself, so that images and text can be turned too. */
public interface TransformingCanvas extends Canvas {
    /**
     * What is drawn from now on, in any font, is in the space that this matrix takes to the view's pixels. The matrix is good
     * only during the call. {@link Engine#draw} sets one before it draws anything, and the identity at its end.
     */
    void setTransform(Matrix3x2fc toView);

    /** The engine answers this for scripts, and never asks a host. */
    @Override
    default Canvas screen() {
        throw new UnsupportedOperationException("Only the canvas that a script is given has a screen.");
    }

    /** The engine answers this for scripts, and never asks a host. */
    @Override
    default Camera camera() {
        throw new UnsupportedOperationException("Only the canvas that a script is given has a camera.");
    }
}
