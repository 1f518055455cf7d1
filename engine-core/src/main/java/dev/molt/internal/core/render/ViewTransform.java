package dev.molt.internal.core.render;

import dev.molt.window.Window;
import java.awt.geom.AffineTransform;
import org.joml.Matrix3x2d;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** How the game's view lies on a picture: a point of the view is at {@code (x, y) + scale * point}. */
public record ViewTransform(double x, double y, double scale) {
    public static final ViewTransform ONE_TO_ONE = new ViewTransform(0, 0, 1);

    /** Returns the transform that centres the whole view in a picture of that size, as large as it fits. */
    public static ViewTransform fitting(Vector2fc view, double width, double height) {
        return centered(view, width, height, Math.max(1e-3, Math.min(width / view.x(), height / view.y())));
    }

    /**
     * Returns the transform that centres the whole view in a window, as large as it fits. With {@code INTEGER} scaling,
     * a scale above 1 is rounded down. The window's size is in device pixels.
     */
    public static ViewTransform inWindow(Window.Scaling scaling, Vector2fc view, int width, int height) {
        ViewTransform fit = fitting(view, width, height);
        return scaling == Window.Scaling.INTEGER && fit.scale > 1
                ? centered(view, width, height, Math.floor(fit.scale))
                : fit;
    }

    private static ViewTransform centered(Vector2fc view, double width, double height, double scale) {
        return new ViewTransform(
                Math.floor((width - scale * view.x()) / 2), Math.floor((height - scale * view.y()) / 2), scale);
    }

    public ViewTransform moved(double dx, double dy) {
        return new ViewTransform(x + dx, y + dy, scale);
    }

    /** Returns this transform zoomed by {@code factor} about the picture's point {@code atX, atY}. */
    public ViewTransform zoomed(double factor, double atX, double atY) {
        return new ViewTransform(atX + (x - atX) * factor, atY + (y - atY) * factor, scale * factor);
    }

    /** The point of the view at that point of the picture. */
    public Vector2f toView(double pictureX, double pictureY) {
        return new Vector2f((float) ((pictureX - x) / scale), (float) ((pictureY - y) / scale));
    }

    /** Sets the box to the picture's pixels that a view of that size touches, and returns it. */
    public Box pixelsOf(Vector2fc view, Box into) {
        into.set(Math.floor(x), Math.floor(y), Math.ceil(x + scale * view.x()), Math.ceil(y + scale * view.y()));
        return into;
    }

    public AffineTransform transform() {
        return ActorSpace.affine(matrix(new Matrix3x2d()));
    }

    Matrix3x2d matrix(Matrix3x2d into) {
        return into.set(scale, 0, 0, scale, x, y);
    }
}
