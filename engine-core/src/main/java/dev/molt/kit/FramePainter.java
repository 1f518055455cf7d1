package dev.molt.kit;

import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.internal.core.sheet.SheetFrame;
import dev.molt.internal.core.sheet.SheetFrame.Area;

/** Draws a frame of an exported sheet as it was before the packer trimmed and turned it. */
final class FramePainter {
    private FramePainter() {}

    /**
     * Draws the frame with the sprite's {@code origin} at the actor. If that origin is the default (0.5, 0.5), the
     * frame's pivot from the sheet's file is used instead.
     */
    static void draw(Canvas canvas, SheetFrame frame, Sprite sprite, Color tint) {
        Area packed = frame.packed();
        Area full = frame.full();
        boolean usesPivot = sprite.origin == null || sprite.origin.equals(0.5f, 0.5f);
        float signX = sprite.flipX ? -1 : 1;
        float signY = sprite.flipY ? -1 : 1;
        float x = -signX * (full.x() + full.width() * (usesPivot ? frame.pivotX() : sprite.origin.x));
        float y = -signY * (full.y() + full.height() * (usesPivot ? frame.pivotY() : sprite.origin.y));
        float across = signX * packed.width();
        float down = signY * packed.height();
        if (frame.rotated()) {
            // After a clockwise turn, the image's rows run up the frame from its bottom, and its columns to the right.
            canvas.transposed()
                    .image(
                            frame.image(),
                            packed.x(),
                            packed.y(),
                            packed.height(),
                            packed.width(),
                            y + down,
                            x,
                            -down,
                            across,
                            tint);
        } else {
            canvas.image(
                    frame.image(), packed.x(), packed.y(), packed.width(), packed.height(), x, y, across, down, tint);
        }
    }
}
