package dev.molt.internal.core.tiled;

/** A rectangle of cells. In an infinite map it may begin anywhere. */
public final class TileLayer implements Layer {
    /** The layer's extent in cells. Right and bottom are exclusive. */
    public record Bounds(int left, int top, int right, int bottom) {
        long area() {
            return (long) (right - left) * (bottom - top);
        }
    }

    private final String name;
    private final Style style;
    private final Bounds bounds;
    private final int[] cells;
    private final float overhang;

    TileLayer(String name, Style style, Bounds bounds, int[] cells, float overhang) {
        this.name = name;
        this.style = style;
        this.bounds = bounds;
        this.cells = cells;
        this.overhang = overhang;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public Style style() {
        return style;
    }

    public Bounds bounds() {
        return bounds;
    }

    /** No tile of this layer reaches further out of its cell than this many pixels. */
    public float overhang() {
        return overhang;
    }

    /** The tile's number with its flags; 0 for an empty cell, and outside the bounds. */
    public int cell(int column, int row) {
        if (column < bounds.left || column >= bounds.right || row < bounds.top || row >= bounds.bottom) {
            return 0;
        }
        return cells[(row - bounds.top) * (bounds.right - bounds.left) + column - bounds.left];
    }
}
