package dev.molt.internal.core.tiled;

import org.joml.Vector2f;
import org.joml.Vector2fc;

/**
 * Where a map's cells lie, in the map's own pixels.
 *
 * <p>In every orientation the cells form horizontal <i>lines</i> on the screen, and each cell has a <i>slot</i> in its
 * line. Drawing and queries walk lines and slots, so they need not know the orientation. In an orthogonal map a line is
 * a row, and a slot is a column. In an isometric map, line 2 holds the cells (0, 2), (1, 1) and (2, 0).
 */
public final class Grid {
    private enum Arrangement {
        ORTHOGONAL,
        ISOMETRIC,
        SHIFTED_ROWS,
        SHIFTED_COLUMNS
    }

    private final Arrangement arrangement;
    private final boolean hexagonal;
    private final Vector2fc size;

    /**
     * The size of a cell's bounding box. In a staggered or hexagonal map it may be one pixel less than the tile size,
     * as Tiled rounds it down so that the shifted cells begin on whole pixels.
     */
    private final Vector2fc box;

    /**
     * The length of a cell's exactly horizontal edges (x) and of its exactly vertical edges (y). A diamond has neither,
     * so both are zero.
     */
    private final Vector2fc edges;

    /** 1 if the odd rows or columns are shifted, and 0 if the even ones are. */
    private final int shiftedParity;

    /** The x of an isometric map's top corner. */
    private final float originX;

    private final String renderOrder;

    Grid(Node map) {
        String orientation =
                map.choice("orientation", "orientation", "orthogonal", "isometric", "staggered", "hexagonal");
        int width = map.atLeast(1, "tilewidth");
        int height = map.atLeast(1, "tileheight");
        size = new Vector2f(width, height);
        hexagonal = orientation.equals("hexagonal");
        arrangement = switch (orientation) {
            case "orthogonal" -> Arrangement.ORTHOGONAL;
            case "isometric" -> Arrangement.ISOMETRIC;
            default ->
                map.choice("staggeraxis", "stagger axis", "y", "x").equals("y")
                        ? Arrangement.SHIFTED_ROWS
                        : Arrangement.SHIFTED_COLUMNS;
        };
        int side = hexagonal ? map.count("hexsidelength", 0) : 0;
        int edgeX = arrangement == Arrangement.SHIFTED_COLUMNS ? side : 0;
        int edgeY = arrangement == Arrangement.SHIFTED_ROWS ? side : 0;
        edges = isOrthogonal() ? size : new Vector2f(edgeX, edgeY);
        box = isOrthogonal() || isIsometric()
                ? size
                : new Vector2f(Math.max(1, width - (width - edgeX) % 2), Math.max(1, height - (height - edgeY) % 2));
        shiftedParity =
                map.choice("staggerindex", "stagger index", "odd", "even").equals("odd") ? 1 : 0;
        originX = (float) Math.floor(map.count("height", 0) * (width / 2.0));
        String order = map.choice("renderorder", "render order", "right-down", "right-up", "left-down", "left-up");
        renderOrder = isOrthogonal() ? order : "right-down";
    }

    public boolean isOrthogonal() {
        return arrangement == Arrangement.ORTHOGONAL;
    }

    boolean isIsometric() {
        return arrangement == Arrangement.ISOMETRIC;
    }

    /** The tile size that the map was given in Tiled. */
    public Vector2fc size() {
        return size;
    }

    public Vector2fc box() {
        return box;
    }

    public Vector2fc edges() {
        return edges;
    }

    public boolean rightToLeft() {
        return renderOrder.startsWith("left");
    }

    public boolean bottomToTop() {
        return renderOrder.endsWith("up");
    }

    /**
     * Returns the width at which a tile layer draws the tile. That is the width of a map cell if the tile set scales
     * its tiles to the grid, and otherwise the width of the tile's picture.
     */
    public float widthOf(Tile tile) {
        return tile.placing().fillsCell() ? size.x() : tile.picture().width();
    }

    public float heightOf(Tile tile) {
        return tile.placing().fillsCell() ? size.y() : tile.picture().height();
    }

    /**
     * Whether the cell's tile is drawn with x and y exchanged, by the flag {@link Tile#TRANSPOSE}. It is always false
     * in a hexagonal map, where the same bit means a rotation.
     */
    public boolean transposes(int cell) {
        return !hexagonal && (cell & Tile.TRANSPOSE) != 0;
    }

    /** The clockwise angle in radians by which the cell's flags turn a hexagonal tile. */
    public float rotationOf(int cell) {
        int sixths = ((cell & Tile.TURN_60) == 0 ? 0 : 1) + ((cell & Tile.TURN_120) == 0 ? 0 : 2);
        return hexagonal ? (float) (sixths * Math.PI / 3) : 0;
    }

    /** Returns the y, in the map's pixels, of the top of a line, which is a horizontal run of cells on the screen. */
    public float top(int line) {
        return line * lineStep();
    }

    /** The left of the box around a cell. */
    public float left(int line, int slot) {
        return slot * slotStep() + indent(line);
    }

    /**
     * Returns the tile number and flags, as {@link TileLayer#cell} gives them, of the cell at position {@code slot} in
     * a horizontal line of cells on the screen.
     */
    public int cell(TileLayer layer, int line, int slot) {
        return switch (arrangement) {
            case ORTHOGONAL, SHIFTED_ROWS -> layer.cell(slot, line);
            case ISOMETRIC -> layer.cell(slot, line - slot);
            case SHIFTED_COLUMNS -> layer.cell(2 * slot + columnParity(line), line >> 1);
        };
    }

    /** Returns the layer's first horizontal line of cells whose bottom is below {@code y}, in the map's pixels. */
    public int firstLine(TileLayer layer, double y) {
        return lineWithin(layer.bounds(), Math.floor((y - box.y()) / lineStep()) + 1);
    }

    /**
     * Returns the exclusive end of the layer's horizontal lines of cells whose top is above {@code y}, in the map's
     * pixels.
     */
    public int endLine(TileLayer layer, double y) {
        return lineWithin(layer.bounds(), Math.ceil(y / lineStep()));
    }

    /**
     * Returns the position, within a horizontal line of cells, of the first cell whose right edge is right of
     * {@code x}.
     */
    public int firstSlot(TileLayer layer, int line, double x) {
        return slotWithin(layer.bounds(), Math.floor((x - indent(line) - box.x()) / slotStep()) + 1);
    }

    /**
     * Returns the exclusive end of the positions, within a horizontal line of cells, of the cells whose left edge is
     * left of {@code x}.
     */
    public int endSlot(TileLayer layer, int line, double x) {
        return slotWithin(layer.bounds(), Math.ceil((x - indent(line)) / slotStep()));
    }

    /** The bottom right corner of the box around the cell in that column and row. */
    Vector2f farCorner(int column, int row, Vector2f into) {
        int line = switch (arrangement) {
            case ORTHOGONAL, SHIFTED_ROWS -> row;
            case ISOMETRIC -> column + row;
            case SHIFTED_COLUMNS -> 2 * row + (isShifted(column) ? 1 : 0);
        };
        int slot = arrangement == Arrangement.SHIFTED_COLUMNS ? column >> 1 : column;
        return into.set(left(line, slot), top(line)).add(box);
    }

    /**
     * Converts an object's position from the map's file to the map's pixels as drawn. The two differ only in an
     * isometric map, whose file measures along the grid's diagonal axes, with one tile height for each cell.
     */
    Vector2f projectPosition(float x, float y) {
        return projectOffset(x, y).add(isIsometric() ? originX : 0, 0);
    }

    /** As {@link #projectPosition}, for the distance between two positions. */
    Vector2f projectOffset(float x, float y) {
        return isIsometric() ? new Vector2f((x - y) * size.x() / size.y() / 2, (x + y) / 2) : new Vector2f(x, y);
    }

    private float lineStep() {
        return (box.y() + edges.y()) / 2;
    }

    private float slotStep() {
        return arrangement == Arrangement.SHIFTED_COLUMNS ? box.x() + edges.x() : box.x();
    }

    /** Returns the x, in the map's pixels, of the left edge of cell 0 in a horizontal line of cells. */
    private float indent(int line) {
        return switch (arrangement) {
            case ORTHOGONAL -> 0;
            case ISOMETRIC -> originX - (line + 1) * slotStep() / 2;
            case SHIFTED_ROWS -> isShifted(line) ? slotStep() / 2 : 0;
            case SHIFTED_COLUMNS -> columnParity(line) * slotStep() / 2;
        };
    }

    private boolean isShifted(int rowOrColumn) {
        return (rowOrColumn & 1) == shiftedParity;
    }

    /**
     * Returns 1 if the line holds the odd columns, and 0 if it holds the even ones. This is for maps in which every
     * other column is shifted down. There each row of cells forms two lines on the screen, and the shifted columns are
     * in the second, odd-numbered line.
     */
    private int columnParity(int line) {
        return (line & 1) == 1 ? shiftedParity : 1 - shiftedParity;
    }

    private int lineWithin(TileLayer.Bounds bounds, double line) {
        return switch (arrangement) {
            case ORTHOGONAL, SHIFTED_ROWS -> within(line, bounds.top(), bounds.bottom());
            case ISOMETRIC -> within(line, bounds.left() + bounds.top(), bounds.right() + bounds.bottom());
            case SHIFTED_COLUMNS -> within(line, 2 * bounds.top(), 2 * bounds.bottom());
        };
    }

    private int slotWithin(TileLayer.Bounds bounds, double slot) {
        return arrangement == Arrangement.SHIFTED_COLUMNS
                ? within(slot, bounds.left() >> 1, (bounds.right() + 1) >> 1)
                : within(slot, bounds.left(), bounds.right());
    }

    private static int within(double value, int min, int max) {
        return (int) Math.max(min, Math.min(max, value));
    }
}
