package dev.molt.internal.core.gpu;

/**
 * Makes the triangles for an image command of a {@link RecordedFrame}. As with the software back end, an image covers
 * exactly the pixels whose centres lie inside it.
 */
final class ImageMesher {
    /**
     * An image counts as axis-aligned if its edges deviate from the axes by fewer pixels than this. The tolerance is
     * needed because a rotation by 90 degrees has rounding errors.
     */
    private static final double STRAIGHT = 1e-4;

    private final TriangleBatch batch;
    private final ImageAxis across = new ImageAxis();
    private final ImageAxis down = new ImageAxis();

    // The image is a parallelogram: x and y are one corner, and "across" and "down" the edge vectors from it.
    private double x;
    private double y;
    private double acrossX;
    private double acrossY;
    private double downX;
    private double downY;

    ImageMesher(TriangleBatch batch) {
        this.batch = batch;
    }

    /**
     * Draws one image command, whose arguments begin at {@code frame.places[place]} and {@code frame.values[value]}.
     */
    void draw(TiledTexture texture, RecordedFrame frame, int place, int value) {
        double[] places = frame.places;
        float[] values = frame.values;
        x = places[place];
        y = places[place + 1];
        acrossX = places[place + 2];
        acrossY = places[place + 3];
        downX = places[place + 4];
        downY = places[place + 5];
        double centre = places[place + 6];
        double area = acrossX * downY - acrossY * downX;
        if (area == 0 || !Double.isFinite(area + x + y)) {
            return;
        }
        batch.setColor(values, value);
        across.setPart(values[value + 4], values[value + 6]);
        down.setPart(values[value + 5], values[value + 7]);
        if (Math.abs(acrossY) + Math.abs(downX) < STRAIGHT) {
            acrossY = 0;
            downX = 0;
            across.snapTo(x, acrossX, centre, frame.width);
            down.snapTo(y, downY, centre, frame.height);
        } else if (Math.abs(acrossX) + Math.abs(downY) < STRAIGHT) {
            acrossX = 0;
            downY = 0;
            across.snapTo(y, acrossY, centre, frame.height);
            down.snapTo(x, downX, centre, frame.width);
        }
        drawTiles(texture, frame.smooth && !(across.isFullSize() && down.isFullSize()));
    }

    private void drawTiles(TiledTexture texture, boolean mixes) {
        for (int row = down.firstTile(texture.down); row <= down.lastTile(texture.down); row++) {
            if (down.findStops(texture.down, row, mixes)) {
                for (int column = across.firstTile(texture.across);
                        column <= across.lastTile(texture.across);
                        column++) {
                    if (across.findStops(texture.across, column, mixes)) {
                        drawGrid(texture.tile(column, row));
                    }
                }
            }
        }
    }

    private void drawGrid(long tile) {
        int vertex = batch.begin(tile);
        for (int row = 0; row < down.count; row++) {
            double rowX = x + downX * down.places[row];
            double rowY = y + downY * down.places[row];
            for (int column = 0; column < across.count; column++, vertex++) {
                double along = across.places[column];
                batch.vertex(
                        rowX + acrossX * along,
                        rowY + acrossY * along,
                        across.coordinates[column],
                        down.coordinates[row],
                        1);
                if (row > 0 && column > 0) {
                    batch.quad(vertex - across.count - 1, vertex - across.count, vertex, vertex - 1);
                }
            }
        }
    }
}
