package dev.molt.internal.core.render;

import static java.util.Objects.requireNonNull;

import dev.molt.Camera;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.MoltException;
import dev.molt.host.Brush;
import dev.molt.host.FillShape;
import dev.molt.host.FillShape.Kind;
import dev.molt.host.LoadedImage;
import dev.molt.host.RenderBackend;
import dev.molt.internal.core.report.Wording;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector2fc;
import org.joml.Vector4f;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Canvas}. It validates a script's drawing calls, and translates them to the smaller set of methods
 * that a {@link RenderBackend} has.
 */
final class LiveCanvas<I extends LoadedImage> implements Canvas {
    /** How many pixels a source rectangle may reach beyond its image without a warning, to allow for rounding. */
    private static final float TOLERANCE = 0.01f;

    /**
     * The limit on cached canvases for other fonts or colour keys. Without it, a script that asks for a new font or
     * colour in each frame would make the caches grow for ever.
     */
    private static final int MAX_VARIANTS = 256;

    private final Painter painter;
    private final RenderBackend<I> backend;
    private final CanvasState state;
    private final Space space;
    private final LiveCanvas<I> screen;
    private final boolean isTransposed;
    private final @Nullable String font;
    private final @Nullable Color colorKey;
    private final TextPainter writer;
    private final LiveShape shape = new LiveShape();
    private final Box box = new Box();
    private final ImageSpan across = new ImageSpan();
    private final ImageSpan down = new ImageSpan();

    // The canvases derived from this one, as by font(), are cached. A script can then ask for one for each tile or word
    // without allocating.
    private final Map<String, Canvas> byFont = new HashMap<>();
    private final Map<Color, Canvas> byColorKey = new HashMap<>();
    private @Nullable LiveCanvas<I> transposed;
    private @Nullable LiveCanvas<I> rotated;

    /** Makes the canvas that draws in the actor's space. */
    LiveCanvas(Painter painter, RenderBackend<I> backend, CanvasState state) {
        this(painter, backend, state, state.actorSpace);
    }

    private LiveCanvas(Painter painter, RenderBackend<I> backend, CanvasState state, Space space) {
        this.painter = painter;
        this.backend = backend;
        this.state = state;
        this.space = space;
        screen = space == state.screenSpace ? this : new LiveCanvas<>(painter, backend, state, state.screenSpace);
        isTransposed = false;
        font = null;
        colorKey = null;
        writer = new TextPainter(backend, state, null);
    }

    private LiveCanvas(
            LiveCanvas<I> base, Space space, boolean isTransposed, @Nullable String font, @Nullable Color colorKey) {
        painter = base.painter;
        backend = base.backend;
        state = base.state;
        this.space = space;
        screen = base.screen;
        this.isTransposed = isTransposed;
        this.font = font;
        this.colorKey = colorKey;
        writer = new TextPainter(backend, state, font);
    }

    @Override
    public void rect(float x, float y, float width, float height, Color color) {
        if (width > 0 && height > 0) {
            fill(shape.set(Kind.RECT, x, y, width, height, 0, 0), color);
            addToExtent(x, y, width, height);
        }
    }

    @Override
    public void roundRect(float x, float y, float width, float height, float radius, Color color) {
        if (width > 0 && height > 0) {
            fill(shape.set(Kind.RECT, x, y, width, height, Math.abs(radius), 0), color);
            addToExtent(x, y, width, height);
        }
    }

    @Override
    public void rectOutline(float x, float y, float width, float height, float thickness, Color color) {
        if (width >= 0 && height >= 0 && thickness > 0) {
            fill(shape.set(Kind.RECT_OUTLINE, x, y, width, height, 0, thickness), color);
            addToExtent(x - thickness / 2, y - thickness / 2, width + thickness, height + thickness);
        }
    }

    @Override
    public void circle(float x, float y, float radius, Color color) {
        if (radius > 0) {
            fill(shape.set(Kind.CIRCLE, x, y, 0, 0, radius, 0), color);
            addCircleToExtent(x, y, radius);
        }
    }

    @Override
    public void circleOutline(float x, float y, float radius, float thickness, Color color) {
        if (radius >= 0 && thickness > 0) {
            fill(shape.set(Kind.CIRCLE_OUTLINE, x, y, 0, 0, radius, thickness), color);
            addCircleToExtent(x, y, radius + thickness / 2);
        }
    }

    @Override
    public void line(float x1, float y1, float x2, float y2, float thickness, Color color) {
        if (thickness > 0) {
            fill(shape.set(Kind.LINE, x1, y1, x2 - x1, y2 - y1, 0, thickness), color);
            addCircleToExtent(x1, y1, thickness / 2);
            addCircleToExtent(x2, y2, thickness / 2);
        }
    }

    @Override
    public void polygon(float[] corners, Color color) {
        if (corners.length < 6 || corners.length % 2 != 0) {
            throw new MoltException("A polygon needs an x and a y for each of at least three corners, but got "
                    + Wording.count(corners.length, "number") + ".");
        }
        fill(shape.setPolygon(corners), color);
        for (int i = 0; space.extent != null && i < corners.length; i += 2) {
            space.extent.add(transform(), corners[i], corners[i + 1]);
        }
    }

    @Override
    public void text(String text, float x, float y, float size, Color color, Align align) {
        writer.draw(text, x, y, size, color, align, transform(), space.extent);
    }

    @Override
    public void wrappedText(String text, float x, float y, float width, float size, Color color, Align align) {
        text(String.join("\n", wrap(text, width, size)), x + width * TextPainter.share(align), y, size, color, align);
    }

    @Override
    public List<String> wrap(String text, float width, float size) {
        return writer.wrap(text, width, size, transform());
    }

    @Override
    public float wrappedHeight(String text, float width, float size) {
        return wrap(text, width, size).size() * size * TextPainter.LINE_SPACING;
    }

    @Override
    public float textWidth(String text, float size) {
        return writer.width(text, size, transform());
    }

    @Override
    public void image(String asset, float x, float y) {
        I image = load(asset);
        paintWhole(asset, image, x, y, image.size().x(), image.size().y());
    }

    @Override
    public void image(String asset, float x, float y, float width, float height) {
        paintWhole(asset, load(asset), x, y, width, height);
    }

    @Override
    public void image(
            String asset,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Color tint) {
        I image = load(asset);
        if (image.isPlaceholder()) {
            paintWhole(asset, image, x, y, width, height);
            return;
        }
        if (!isWithin(sx, sw, image.size().x())
                || !isWithin(sy, sh, image.size().y())) {
            painter.warnOfMisuse(asset, image, "does not hold all of this part", sx, sy, sw, sh);
        }
        paint(asset, image, sx, sy, sw, sh, x, y, width, height, tint);
    }

    @Override
    public Vector2fc imageSize(String asset) {
        return backend.image(asset).size();
    }

    @Override
    public boolean hasImage(String asset) {
        return !backend.image(asset).isPlaceholder();
    }

    @Override
    public boolean isPreview() {
        return painter.previewClock().isPreviewing();
    }

    @Override
    public double previewTime() {
        return painter.previewClock().read();
    }

    @Override
    public void push() {
        state.push(space);
    }

    @Override
    public void pop() {
        state.pop();
    }

    @Override
    public void translate(float x, float y) {
        state.toChange(space).translate(isTransposed ? y : x, isTransposed ? x : y);
    }

    @Override
    public void rotate(float radians) {
        Space.rotate(state.toChange(space), isTransposed ? -radians : radians);
    }

    @Override
    public void scale(float x, float y) {
        state.toChange(space).scale(isTransposed ? y : x, isTransposed ? x : y);
    }

    @Override
    public void useWorldSpace() {
        Space.copy(painter.presentWorldSpace(), state.toChange(space));
    }

    @Override
    public void clip(float x, float y, float width, float height) {
        box.around(transform(), x, y, x + Math.max(0, width), y + Math.max(0, height));
        if (box.isEmpty() || width <= 0 || height <= 0) {
            box.set(0, 0, 0, 0);
        }
        state.clipTo(box);
    }

    @Override
    public void setTint(float r, float g, float b, float a) {
        state.setTint(r, g, b, a);
    }

    @Override
    public void setAdditive(boolean additive) {
        state.setAdditive(additive);
    }

    @Override
    public void setFlash(Color color) {
        state.setFlash(requireNonNull(color, "color"));
    }

    @Override
    public void setTextOutline(float thickness, Color color) {
        state.setTextOutline(thickness, requireNonNull(color, "color"));
    }

    @Override
    public Canvas font(String asset) {
        Canvas variant = byFont.get(asset);
        if (variant == null) {
            variant = new LiveCanvas<>(this, space, isTransposed, asset, colorKey);
            remember(byFont, asset, variant);
        }
        return variant;
    }

    @Override
    public Canvas colorKey(Color transparent) {
        Canvas variant = byColorKey.get(transparent);
        if (variant == null) {
            variant = new LiveCanvas<>(this, space, isTransposed, font, transparent);
            remember(byColorKey, transparent, variant);
        }
        return variant;
    }

    @Override
    public Canvas rotated(float radians, float x, float y) {
        if (rotated == null) {
            rotated = new LiveCanvas<>(this, new Space(), false, font, colorKey);
        }
        rotated.space.enterRotated(space, transform(), radians, x, y);
        return rotated;
    }

    @Override
    public Canvas transposed() {
        if (transposed == null) {
            transposed = new LiveCanvas<>(this, space, !isTransposed, font, colorKey);
            transposed.transposed = this;
        }
        return transposed;
    }

    @Override
    public Vector4f visibleArea(Vector4f into) {
        return !state.clip().isEmpty() && box.aroundInverse(transform(), state.clip())
                ? box.roundedOutwards(into)
                : into.zero();
    }

    @Override
    public Canvas screen() {
        Canvas withFont = font == null ? screen : screen.font(font);
        return colorKey == null ? withFont : withFont.colorKey(colorKey);
    }

    /** Whether the editor is drawing. Only the editor collects the bounds of what each actor draws. */
    @Override
    public boolean inEditor() {
        return state.actorSpace.extent != null;
    }

    @Override
    public Camera camera() {
        return painter.camera();
    }

    private Matrix3x2dc transform() {
        return isTransposed ? space.transposed() : space.transform;
    }

    private static <K> void remember(Map<K, Canvas> variants, K key, Canvas variant) {
        if (variants.size() == MAX_VARIANTS) {
            variants.clear();
        }
        variants.put(key, variant);
    }

    private void fill(FillShape area, Color color) {
        backend.fill(area, transform(), state.brush(color));
    }

    private I load(String asset) {
        I keyed = colorKey == null ? null : backend.image(asset, colorKey);
        I image = keyed == null ? backend.image(asset) : keyed;
        if (colorKey != null && keyed == null) {
            painter.warnOfColorKey(asset, image);
        }
        return image;
    }

    private static boolean isWithin(float start, float length, float side) {
        return start >= -TOLERANCE && length >= 0 && start + length <= side + TOLERANCE;
    }

    private void paintWhole(String asset, I image, float x, float y, float width, float height) {
        paint(asset, image, 0, 0, image.size().x(), image.size().y(), x, y, width, height, Color.WHITE);
    }

    private void paint(
            String asset,
            I image,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Color tint) {
        Vector2fc size = image.size();
        if (!Float.isFinite(x + y + width + height)) {
            painter.warnOfMisuse(asset, image, "cannot be drawn at this place", x, y, width, height);
        } else if (across.set(sx, sw, size.x(), x, width) && down.set(sy, sh, size.y(), y, height)) {
            drawSpans(image, state.imageBrush(tint));
            if (state.flashes()) {
                drawSpans(backend.silhouette(image), state.flashBrush(tint));
            }
            addToExtent(x, y, width, height);
        }
    }

    private void drawSpans(I image, Brush brush) {
        backend.drawImage(
                image,
                across.partStart,
                down.partStart,
                across.partLength,
                down.partLength,
                across.start,
                down.start,
                across.length,
                down.length,
                transform(),
                brush);
    }

    private void addCircleToExtent(float x, float y, float radius) {
        if (space.extent != null) {
            Matrix3x2dc by = transform();
            double halfWidth = radius * Vector2d.length(by.m00(), by.m10());
            double halfHeight = radius * Vector2d.length(by.m01(), by.m11());
            box.around(by, x, y, x, y);
            space.extent
                    .add(box.left - halfWidth, box.top - halfHeight)
                    .add(box.left + halfWidth, box.top + halfHeight);
        }
    }

    private void addToExtent(float x, float y, float width, float height) {
        if (space.extent != null && width != 0) {
            box.around(transform(), x, y, x + width, y + height);
            space.extent.add(box.left, box.top).add(box.right, box.bottom);
        }
    }
}
