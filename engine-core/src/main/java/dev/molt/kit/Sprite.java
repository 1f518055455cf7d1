package dev.molt.kit;

import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.Range;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** Shows a picture, or named animations from a sheet whose frames are numbered row by row from 0. */
public final class Sprite extends Component {
    /** A run of consecutive frames. */
    public static final class Animation {
        @Range(min = 0)
        public int first;

        @Range(min = 1)
        public int count = 1;

        /** Frames a second. A change takes effect from the present frame on. */
        @Range(min = 0)
        public float fps = 10;

        /** Without it, the last frame stays. */
        public boolean loop = true;
    }

    private static final Color NO_FLASH = Color.WHITE.withAlpha(0);

    /** An image in assets/. While it is empty, nothing is drawn. */
    public String sheet = "";

    /** In pixels; 0 for the whole image. */
    @Range(min = 0)
    public int frameWidth;

    /** In pixels; 0 for the whole image. */
    @Range(min = 0)
    public int frameHeight;

    /** The pixels between the sheet's edge and its frames. */
    @Range(min = 0)
    public int margin;

    /** The pixels between two frames. */
    @Range(min = 0)
    public int spacing;

    public Map<String, Animation> animations = new LinkedHashMap<>();

    /** The current one's name. Empty or null shows frame 0. */
    public @Nullable String animation = "";

    /** The point of a frame that lies on the actor: 0, 0 is its top left corner, and 1, 1 its bottom right. */
    public Vector2f origin = new Vector2f(0.5f, 0.5f);

    /** Mirrors about the origin. */
    public boolean flipX;

    /** Mirrors about the origin. */
    public boolean flipY;

    /** Multiplies each pixel, alpha included. */
    public Color tint = Color.WHITE;

    /** Is mixed into each pixel, as when the actor is hit. Its alpha is the strength, so 1 gives a silhouette. */
    public Color flash = NO_FLASH;

    /** Adds the pixels to the picture, as light does, instead of covering it. */
    public boolean additive;

    /** The animation that {@link #progress} belongs to. An edit or a script may have named another since. */
    private @Nullable String timed;

    /** The frames played, times the tick rate. Each tick adds the fps, which is exact where adding seconds would drift. */
    private double progress;

    /** Ticks a second, going by the latest tick. A host's ticks differ in length. */
    private double tickRate = 1;

    /**
     * Begins that animation, unless it is the current one.
     *
     * @throws MoltException if there is none of that name
     */
    public void play(String name) {
        if (named(name) == null) {
            throw new MoltException(unknown(name));
        }
        if (!name.equals(animation)) {
            animation = name;
            restart();
        }
    }

    /** Takes the current animation back to its first frame. */
    public void restart() {
        timed = animation;
        progress = 0;
    }

    /** Whether the current animation does not loop, and its last frame has had its time. */
    public boolean finished() {
        Animation current = current();
        return current != null && !current.loop && framesPlayed() >= current.count;
    }

    /** The number in the sheet of the frame that the current animation has reached. */
    public int frame() {
        Animation current = current();
        if (current == null) {
            return 0;
        }
        int count = Math.max(1, current.count);
        return current.first + (int) (current.loop ? framesPlayed() % count : Math.min(framesPlayed(), count - 1));
    }

    /** Time passes after every script's update, so the timing of {@link #play} does not depend on the run order. */
    @Override
    public void lateUpdate(float dt) {
        if (!Objects.equals(timed, animation)) {
            restart();
        }
        if (dt == 0) {
            return;
        }
        double whole = Math.rint(1.0 / dt);
        double rate = (float) (1 / whole) == dt ? whole : 1.0 / dt;
        progress *= rate / tickRate;
        tickRate = rate;
        Animation current = current();
        if (current != null && hasUsableRate(current)) {
            progress += current.fps;
        }
    }

    @Override
    public void draw(Canvas canvas) {
        if (sheet == null || sheet.isEmpty()) {
            return;
        }
        Vector2fc size = canvas.imageSize(sheet);
        int sheetWidth = (int) size.x();
        int sheetHeight = (int) size.y();
        int width = frameWidth == 0 ? sheetWidth - 2 * margin : frameWidth;
        int height = frameHeight == 0 ? sheetHeight - 2 * margin : frameHeight;
        int columns = framesAlong(sheetWidth, width);
        int frames = columns * framesAlong(sheetHeight, height);
        // A bad file has had its warning, and the placeholder's size says nothing about the frames.
        if (!canvas.hasImage(sheet)) {
            show(canvas, 0, 0, width > 0 ? width : sheetWidth, height > 0 ? height : sheetHeight);
        } else if (frames == 0) {
            warn("has no frame: assets/" + sheet + " is " + sheetWidth + " by " + sheetHeight
                    + " pixels. Correct frameWidth, frameHeight, margin or spacing.");
            show(canvas, 0, 0, sheetWidth, sheetHeight);
        } else {
            checkAnimation(frames);
            int frame = Math.max(0, Math.min(frames - 1, frame()));
            int left = margin + frame % columns * (width + spacing);
            int top = margin + frame / columns * (height + spacing);
            show(canvas, left, top, width, height);
        }
    }

    private void show(Canvas canvas, int left, int top, int width, int height) {
        float across = flipX ? -width : width;
        float down = flipY ? -height : height;
        // A scene or a command can set either to null, which stands for the default.
        float x = -across * (origin == null ? 0.5f : origin.x);
        float y = -down * (origin == null ? 0.5f : origin.y);
        boolean flashes = flash != null && flash.a() > 0;
        // A script may call draw with its own canvas, whose state must then stay as it was.
        boolean changesState = flashes || additive;
        if (changesState) {
            canvas.push();
        }
        if (flashes) {
            canvas.setFlash(flash);
        }
        if (additive) {
            canvas.setAdditive(true);
        }
        canvas.image(sheet, left, top, width, height, x, y, across, down, tint == null ? Color.WHITE : tint);
        if (changesState) {
            canvas.pop();
        }
    }

    private int framesAlong(int side, int frameSide) {
        if (frameSide <= 0 || margin < 0 || spacing < 0) {
            return 0;
        }
        long step = (long) frameSide + spacing;
        long room = (long) side - margin + spacing;
        // Some tools leave out the margin at the right and the bottom, so it counts only where it fits exactly.
        boolean hasFarMargin = room > margin && (room - margin) % step == 0;
        return (int) Math.max(0, (hasFarMargin ? room - margin : room) / step);
    }

    private void checkAnimation(int frames) {
        Animation current = current();
        if (current == null) {
            if (animation != null && !animation.isEmpty()) {
                world().warn(unknown(animation));
            }
        } else if (current.count < 1 || !hasUsableRate(current)) {
            warn("cannot play '" + animation + "'. Give it a count of 1 or more, and a finite fps of 0 or more.");
        } else if (current.first < 0 || current.count > frames - current.first) {
            warn("plays frames " + current.first + " to " + (current.first + (current.count - 1L)) + " as '" + animation
                    + "', but assets/" + sheet + " has frames 0 to " + (frames - 1)
                    + ". Correct the animation or the frame size.");
        }
    }

    private @Nullable Animation current() {
        return named(animation);
    }

    private @Nullable Animation named(@Nullable String name) {
        return name == null || name.isEmpty() || animations == null ? null : animations.get(name);
    }

    private long framesPlayed() {
        return Objects.equals(timed, animation) ? (long) (progress / tickRate) : 0;
    }

    private static boolean hasUsableRate(Animation animation) {
        return animation.fps >= 0 && Float.isFinite(animation.fps);
    }

    private String unknown(String name) {
        return about("has no animation '" + name + "'. "
                + (animations == null || animations.isEmpty()
                        ? "Add it to animations."
                        : "Choose from " + animations.keySet() + "."));
    }

    private void warn(String problem) {
        world().warn(about(problem));
    }

    private String about(String problem) {
        return "The Sprite of '" + actor().name() + "' " + problem;
    }
}
