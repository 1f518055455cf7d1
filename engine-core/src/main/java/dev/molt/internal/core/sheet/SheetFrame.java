package dev.molt.internal.core.sheet;

/**
 * One frame of a sprite sheet.
 *
 * @param image the name of the image asset that holds the frame's pixels
 * @param packed the frame's rectangle in that image. The width and height are those before any rotation
 * @param rotated whether the packing tool has stored the frame rotated by 90 degrees clockwise
 * @param full the frame's rectangle before its transparent edges were trimmed, relative to the trimmed frame
 * @param pivotX the origin that the artist chose, as a fraction of the untrimmed width; 0.5 if none was chosen
 * @param millis how long the frame shows; 0 if the file gives no durations
 */
public record SheetFrame(
        String name, String image, Area packed, boolean rotated, Area full, float pivotX, float pivotY, int millis) {
    /** A rectangle in pixels. */
    public record Area(float x, float y, float width, float height) {}
}
