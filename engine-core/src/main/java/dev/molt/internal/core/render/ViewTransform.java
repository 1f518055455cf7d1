package dev.molt.internal.core.render;

import dev.molt.window.Window;
import java.awt.geom.AffineTransform;
import org.joml.Matrix3x2d;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** How the game's view lies on a picture: a point of the view is at {@code (x, y) + scale * point}. */
public record ViewTransform(double x, double y, double scale) {
    public static final ViewTransform ONE_TO_ONE = new ViewTransform(0, 0, 1);

    /** The whole view, as large as fits, in the middle. */
    public static ViewTransform fitting(Vector2fc view, double width, double height) {
        return centered(view, width, height, Math.max(1e-3, Math.min(width / view.x(), height / view.y())));
    }

    /** The whole view in the middle of a window of that size, in device pixels, as the scaling asks. */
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

    /** Magnified so that the given point of the picture stays where it is. */
    public ViewTransform zoomed(double factor, double atX, double atY) {
        return new ViewTransform(atX + (x - atX) * factor, atY + (y - atY) * factor, scale * factor);
    }

    /** The point of the view at that point of the picture. */
    public Vector2f toView(double pictureX, double pictureY) {
        return new Vector2f((float) ((pictureX - x) / scale), (float) ((pictureY - y) / scale));
    }

    public AffineTransform transform() {
        return ActorSpace.affine(matrix());
    }

    Matrix3x2d matrix() {
        return new Matrix3x2d(scale, 0, 0, scale, x, y);
    }
}
