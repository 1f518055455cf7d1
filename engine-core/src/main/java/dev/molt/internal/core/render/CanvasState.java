package dev.molt.internal.core.render;

import dev.molt.Color;
import dev.molt.MoltException;
import dev.molt.host.Brush;
import dev.molt.host.RenderBackend;
import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3x2d;
import org.joml.Vector4f;

/**
 * The drawing state that a script saves with {@code push} and restores with {@code pop}: the transforms, the clip and
 * the colours. A canvas shares it with the canvases derived from it, such as by {@code font()} or {@code screen()}.
 */
final class CanvasState {
    /** The most nested {@code push} calls. A script reaches this limit only if it forgets a {@code pop} in a loop. */
    private static final int MAX_DEPTH = 10_000;

    private static final Color NONE = new Color(0, 0, 0, 0);

    /** The state apart from the transforms. */
    private static final class Style {
        final Box clip = new Box();
        boolean isClipped;
        float red = 1;
        float green = 1;
        float blue = 1;
        float alpha = 1;
        boolean isAdditive;
        Color flash = NONE;
        float outline;
        Color outlineColor = NONE;

        void set(Style other) {
            clip.set(other.clip);
            isClipped = other.isClipped;
            red = other.red;
            green = other.green;
            blue = other.blue;
            alpha = other.alpha;
            isAdditive = other.isAdditive;
            flash = other.flash;
            outline = other.outline;
            outlineColor = other.outlineColor;
        }
    }

    private final class Saved {
        final Style style = new Style();
        final Matrix3x2d actor = new Matrix3x2d();
        final Matrix3x2d screen = new Matrix3x2d();

        /**
         * The coordinate system of the canvas on which {@code push} was called. It is usually the actor's or the
         * screen's, whose transforms are always saved. But a canvas from {@code rotated()} has a third one, whose
         * transform {@code pop} must restore too.
         */
        Space space = actorSpace;

        final Matrix3x2d own = new Matrix3x2d();
    }

    final Space actorSpace = new Space();
    final Space screenSpace = new Space();

    private final RenderBackend<?> backend;
    private final Style fresh = new Style();
    private final Style style = new Style();
    private final Matrix3x2d freshScreen = new Matrix3x2d();
    private final LiveBrush brush = new LiveBrush();
    private final Vector4f area = new Vector4f();

    /**
     * The states that {@code push} has saved. Only the first {@link #depth} entries are in use. The rest are kept for
     * reuse, to avoid allocation.
     */
    private final List<Saved> stack = new ArrayList<>();

    private int depth;

    /**
     * Whether the drawing state may differ from the default. Most components change nothing in {@code draw}, so
     * {@link #reset} can usually skip its work.
     */
    private boolean isChanged;

    CanvasState(RenderBackend<?> backend) {
        this.backend = backend;
    }

    void beginPicture(ViewTransform view, Box visible) {
        view.matrix(freshScreen);
        fresh.clip.set(visible);
        isChanged = true;
    }

    /**
     * Restores the default state, so that one component's changes do not affect the next. The actor's transform is not
     * reset here, as the painter sets it for each component.
     */
    void reset() {
        if (isChanged) {
            isChanged = false;
            depth = 0;
            Space.copy(freshScreen, screenSpace.transform);
            restore(fresh);
        }
    }

    void push(Space of) {
        if (depth == MAX_DEPTH) {
            throw new MoltException("canvas.push() was called " + MAX_DEPTH + " times without a pop(). Pop each push.");
        }
        if (depth == stack.size()) {
            stack.add(new Saved());
        }
        isChanged = true;
        Saved saved = stack.get(depth++);
        saved.style.set(style);
        saved.space = of;
        Space.copy(actorSpace.transform, saved.actor);
        Space.copy(screenSpace.transform, saved.screen);
        Space.copy(of.transform, saved.own);
    }

    void pop() {
        if (depth == 0) {
            throw new MoltException(
                    "canvas.pop() has no push() to undo. Each draw begins with a fresh canvas, so push there first.");
        }
        Saved saved = stack.get(--depth);
        Space.copy(saved.actor, actorSpace.transform);
        Space.copy(saved.screen, screenSpace.transform);
        Space.copy(saved.own, saved.space.transform);
        restore(saved.style);
    }

    /**
     * Returns the transform of the given coordinate system for the caller to modify, and marks the drawing state as
     * changed, so that the next {@link #reset} is not skipped.
     */
    Matrix3x2d toChange(Space space) {
        isChanged = true;
        return space.transform;
    }

    /** The part of the picture that can be seen. */
    Box clip() {
        return style.clip;
    }

    /** Narrows the clip to the box, which is in the picture's pixels. The box is overwritten with the new clip. */
    void clipTo(Box box) {
        isChanged = true;
        box.intersect(style.clip);
        style.clip.set(box);
        style.isClipped = true;
        sendClip();
    }

    void setTint(float red, float green, float blue, float alpha) {
        isChanged = true;
        style.red = red;
        style.green = green;
        style.blue = blue;
        style.alpha = alpha;
    }

    void setAdditive(boolean additive) {
        isChanged = true;
        style.isAdditive = additive;
    }

    void setFlash(Color color) {
        isChanged = true;
        style.flash = color;
    }

    void setTextOutline(float thickness, Color color) {
        isChanged = true;
        style.outline = Float.isFinite(thickness) ? thickness : 0;
        style.outlineColor = color;
    }

    float outline() {
        return style.outline;
    }

    Color outlineColor() {
        return style.outlineColor;
    }

    boolean flashes() {
        return style.flash.a() > 0;
    }

    /** The brush for a shape or text of that colour, with the tint and the flash mixed in. */
    Brush brush(Color color) {
        imageBrush(color);
        if (flashes()) {
            Color flash = style.flash;
            float strength = clamp(flash.a());
            brush.set(
                    clamp(brush.r() + strength * clamp(flash.r())),
                    clamp(brush.g() + strength * clamp(flash.g())),
                    clamp(brush.b() + strength * clamp(flash.b())),
                    brush.a(),
                    style.isAdditive);
        }
        return brush;
    }

    /**
     * Returns the brush for an image. A flash is drawn in two passes: with a strength of 0.3, this brush draws the
     * image at 70% brightness, and {@link #flashBrush} then adds 30% of the flash's colour.
     */
    Brush imageBrush(Color tint) {
        float kept = 1 - clamp(style.flash.a());
        return brush.set(
                kept * clamp(tint.r() * style.red),
                kept * clamp(tint.g() * style.green),
                kept * clamp(tint.b() * style.blue),
                clamp(tint.a() * style.alpha),
                style.isAdditive);
    }

    /**
     * Returns the brush for the second pass of a flashing image, such as a sprite that lights up when hit. That pass
     * draws the image's white silhouette additively, in the flash's colour.
     */
    Brush flashBrush(Color tint) {
        Color flash = style.flash;
        float strength = clamp(flash.a()) * clamp(tint.a() * style.alpha);
        return brush.set(clamp(flash.r()), clamp(flash.g()), clamp(flash.b()), strength, true);
    }

    private void restore(Style earlier) {
        Box now = style.clip;
        Box then = earlier.clip;
        boolean sameArea =
                now.left == then.left && now.top == then.top && now.right == then.right && now.bottom == then.bottom;
        boolean clipChanges = style.isClipped && !(earlier.isClipped && sameArea);
        style.set(earlier);
        if (clipChanges) {
            sendClip();
        }
    }

    private void sendClip() {
        Box clip = style.clip;
        backend.clip(style.isClipped ? area.set(clip.left, clip.top, clip.right, clip.bottom) : null);
    }

    /** Clamps a colour channel to 0..1, as an easing that overshoots can take it out of range. NaN gives 0. */
    private static float clamp(float part) {
        return part > 0 ? (part < 1 ? part : 1) : 0;
    }
}
