package dev.molt.internal.core.sheet;

/**
 * One picture of a sheet.
 *
 * @param image the asset that holds its pixels
 * @param packed where those lie in the image. Its width and height are those before any rotation
 * @param rotated whether the packer has turned it clockwise by a quarter
 * @param full the picture as it was before its empty edges were trimmed, relative to the pixels that are left
 * @param pivotX the artist's origin, as a fraction of the full width; 0.5 if there is none
 * @param millis how long it shows; 0 if the file has no times
 */
public record SheetFrame(
        String name, String image, Area packed, boolean rotated, Area full, float pivotX, float pivotY, int millis) {
    /** A rectangle in pixels. */
    public record Area(float x, float y, float width, float height) {}
}
