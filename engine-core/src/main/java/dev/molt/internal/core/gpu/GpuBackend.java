package dev.molt.internal.core.gpu;

import dev.molt.host.Brush;
import dev.molt.host.FillShape;
import dev.molt.internal.core.render.Bitmap;
import dev.molt.internal.core.render.BitmapBackend;
import dev.molt.internal.core.render.Box;
import dev.molt.internal.core.render.PixelMapping;
import dev.molt.internal.core.render.TextLine;
import dev.molt.internal.core.world.LiveWorld;
import org.joml.Matrix3x2d;
import org.joml.Matrix3x2dc;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/** Writes the painter's calls to a {@link RecordedFrame}. Making triangles of them is left to the window's thread. */
final class GpuBackend extends BitmapBackend {
    private final LineBitmaps lines = new LineBitmaps();
    private final Matrix3x2d shift = new Matrix3x2d();
    private RecordedFrame frame = new RecordedFrame();
    private @Nullable Bitmap currentImage;

    GpuBackend(LiveWorld world) {
        super(world);
    }

    void begin(RecordedFrame into) {
        frame = into;
        currentImage = null;
        beginPicture();
        lines.beginPicture();
    }

    @Override
    public void fill(FillShape shape, Matrix3x2dc transform, Brush brush) {
        int place = frame.placeCount;
        int at = frame.valueCount;
        if (shape.kind() == FillShape.Kind.POLYGON) {
            float[] corners = shape.corners();
            frame.add(RecordedFrame.POLYGON, RecordedFrame.POLYGON_PLACES, RecordedFrame.COLOR_VALUES + corners.length);
            putTransform(place, transform);
            frame.places[place + 6] = corners.length;
            putColor(at, brush);
            System.arraycopy(corners, 0, frame.values, at + RecordedFrame.COLOR_VALUES, corners.length);
            return;
        }
        frame.add(RecordedFrame.SHAPE, RecordedFrame.SHAPE_PLACES, RecordedFrame.SHAPE_VALUES);
        putTransform(place, transform);
        putColor(at, brush);
        float[] values = frame.values;
        values[at + 4] = shape.kind().ordinal();
        values[at + 5] = shape.x();
        values[at + 6] = shape.y();
        values[at + 7] = shape.width();
        values[at + 8] = shape.height();
        values[at + 9] = shape.radius();
        values[at + 10] = shape.thickness();
    }

    @Override
    public void drawImage(
            Bitmap image,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Matrix3x2dc transform,
            Brush brush) {
        if (image != currentImage) {
            frame.images.add(image);
            frame.add(RecordedFrame.USE_IMAGE, 0, 0);
            currentImage = image;
        }
        int place = frame.placeCount;
        int at = frame.valueCount;
        frame.add(RecordedFrame.IMAGE, RecordedFrame.IMAGE_PLACES, RecordedFrame.IMAGE_VALUES);
        double[] places = frame.places;
        places[place] = transform.m00() * x + transform.m10() * y + transform.m20();
        places[place + 1] = transform.m01() * x + transform.m11() * y + transform.m21();
        places[place + 2] = transform.m00() * width;
        places[place + 3] = transform.m01() * width;
        places[place + 4] = transform.m10() * height;
        places[place + 5] = transform.m11() * height;
        places[place + 6] = PixelMapping.centre(transform.determinant());
        putColor(at, brush);
        float[] values = frame.values;
        values[at + 4] = sx;
        values[at + 5] = sy;
        values[at + 6] = sw;
        values[at + 7] = sh;
    }

    @Override
    protected void drawLine(TextLine line, float outline, Matrix3x2dc toPicture, Brush brush) {
        LineBitmaps.Entry drawn = lines.get(line, outline, toPicture, frame.view);
        if (drawn != null) {
            drawWhole(drawn.bitmap(), toPicture.m20() + drawn.left(), toPicture.m21() + drawn.top(), brush);
        }
    }

    /** Draws the image at its own size, with its top left corner on that pixel. */
    void drawWhole(Bitmap image, double x, double y, Brush brush) {
        drawImage(
                image,
                0,
                0,
                image.width,
                image.height,
                0,
                0,
                image.width,
                image.height,
                shift.translation(x, y),
                brush);
    }

    @Override
    public void clip(@Nullable Vector4fc area) {
        int at = frame.valueCount;
        frame.add(RecordedFrame.CLIP, 0, RecordedFrame.CLIP_VALUES);
        Box view = frame.view;
        frame.values[at] = Math.round(area == null ? view.left : area.x());
        frame.values[at + 1] = Math.round(area == null ? view.top : area.y());
        frame.values[at + 2] = Math.round(area == null ? view.right : area.z());
        frame.values[at + 3] = Math.round(area == null ? view.bottom : area.w());
    }

    private void putTransform(int at, Matrix3x2dc transform) {
        double[] places = frame.places;
        places[at] = transform.m00();
        places[at + 1] = transform.m01();
        places[at + 2] = transform.m10();
        places[at + 3] = transform.m11();
        places[at + 4] = transform.m20();
        places[at + 5] = transform.m21();
    }

    /**
     * Writes the brush's colour with premultiplied alpha. An additive colour is written with an alpha of zero, which
     * the normal blend mode adds to the picture. So additive drawing needs no other blend mode, and no new batch.
     */
    private void putColor(int at, Brush brush) {
        float alpha = brush.a();
        float[] values = frame.values;
        values[at] = brush.r() * alpha;
        values[at + 1] = brush.g() * alpha;
        values[at + 2] = brush.b() * alpha;
        values[at + 3] = brush.isAdditive() ? 0 : alpha;
    }
}
