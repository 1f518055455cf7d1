package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Bitmap;
import dev.molt.internal.core.render.Box;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One picture as a list of drawing commands. It holds no script's object. {@link FrameRecorder} fills it and
 * {@link FrameSubmitter} reads it, any number of times. One thread may use it at a time. Reuse it for later pictures,
 * as it keeps its arrays.
 *
 * <p>Each command is one byte. Its arguments are in two arrays: {@link #places} has positions and transforms, and
 * {@link #values} the other numbers, such as colours. Positions are doubles, because the rounding errors of floats
 * would open seams between tiles.
 */
public final class RecordedFrame {
    /** The command that advances to the next entry of {@link #images}, for the {@link #IMAGE} commands that follow. */
    static final byte USE_IMAGE = 0;

    /**
     * The command that draws the image which the last {@link #USE_IMAGE} selected. Its arguments in {@link #places} are
     * three x, y pairs, for one corner and the two edge vectors from it, and then the offset within a pixel at which to
     * sample. Those in {@link #values} are the colour, and the left, top, width and height of the source region.
     */
    static final byte IMAGE = 1;

    static final int IMAGE_PLACES = 7;
    static final int IMAGE_VALUES = 8;

    /**
     * The command that draws a shape other than a polygon. Its arguments in {@link #places} are the six entries of the
     * transform matrix. Those in {@link #values} are the colour, and the shape's kind, x, y, width, height, radius and
     * thickness.
     */
    static final byte SHAPE = 2;

    static final int SHAPE_PLACES = 6;
    static final int SHAPE_VALUES = 11;

    /**
     * The command that draws a polygon. Its arguments in {@link #places} are the six entries of the transform matrix,
     * and the number of coordinates. Those in {@link #values} are the colour and the corners' coordinates.
     */
    static final byte POLYGON = 3;

    static final int POLYGON_PLACES = 7;
    static final int COLOR_VALUES = 4;

    /** Sets the clip rectangle. Its {@link #values} are the left, top, right and bottom, in whole pixels. */
    static final byte CLIP = 4;

    static final int CLIP_VALUES = 4;

    /** The rectangle of the picture that shows the game's view, in pixels. The letterbox bars lie outside it. */
    final Box view = new Box();

    final List<Bitmap> images = new ArrayList<>();
    int width;
    int height;
    boolean smooth;

    /**
     * {@link FrameSubmitter} sets this if SDL itself renders in software. From then on, {@link FrameRecorder} draws
     * with Molt's software back end, and records the result as a single image.
     */
    boolean needsPicture;

    /** The image that the software back end draws into while {@link #needsPicture} is set. */
    @Nullable
    BufferedImage picture;

    byte[] commands = new byte[256];
    double[] places = new double[1024];
    float[] values = new float[1024];
    int commandCount;
    int placeCount;
    int valueCount;

    // FrameSubmitter stores its time and draw calls here. FrameRecorder passes them to the "stats" command when it next
    // reuses this frame.
    long submitNanos;
    int drawCalls;

    /** The width in pixels that the frame was recorded for, or 0 if it never was. */
    public int width() {
        return width;
    }

    /** Returns how many SDL draw calls {@link FrameSubmitter} made when it last drew this frame. */
    public int drawCalls() {
        return drawCalls;
    }

    void clear() {
        images.clear();
        commandCount = 0;
        placeCount = 0;
        valueCount = 0;
        submitNanos = 0;
    }

    /**
     * Appends a command, whose numbers the caller then writes to the end of the arrays. If memory runs out, nothing is
     * appended.
     */
    void add(byte command, int morePlaces, int moreValues) {
        if (commandCount == commands.length) {
            commands = Arrays.copyOf(commands, 2 * commandCount);
        }
        if (placeCount + morePlaces > places.length) {
            places = Arrays.copyOf(places, 2 * (placeCount + morePlaces));
        }
        if (valueCount + moreValues > values.length) {
            values = Arrays.copyOf(values, 2 * (valueCount + moreValues));
        }
        commands[commandCount++] = command;
        placeCount += morePlaces;
        valueCount += moreValues;
    }
}
