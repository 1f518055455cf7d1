package dev.molt.kit;

import dev.molt.Asset;
import dev.molt.Canvas;
import dev.molt.Color;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.Range;
import dev.molt.hook.AssetListener;
import dev.molt.hook.EditListener;
import dev.molt.internal.core.sheet.FrameSequence;
import dev.molt.internal.core.sheet.SpriteSheet;
import dev.molt.internal.core.world.LiveWorld;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/**
 * Shows a picture, or named animations from a sheet. That is an image whose frames are numbered row by row from 0, or
 * the JSON that Aseprite or TexturePacker exports, which brings its own frames and animations.
 */
public final class Sprite extends Component implements AssetListener, EditListener {
    /**
     * An animation that plays consecutive frames of the sheet. If an exported sheet defines an animation of the same
     * name, its frames are played instead. Only {@link #loop} then applies, and also {@link #fps} if the file gives no
     * frame durations.
     */
    public static final class Animation {
        @Range(min = 0)
        public int first;

        @Range(min = 1)
        public int count = 1;

        /** Frames a second. A change takes effect from the present frame on. */
        @Range(min = 0)
        public float fps = USUAL_FPS;

        /** Whether the animation repeats. If not, it stops on its last frame. */
        public boolean loop = true;
    }

    private static final Color NO_FLASH = Color.WHITE.withAlpha(0);

    private static final float USUAL_FPS = 10;
    private static final int PLACEHOLDER_SIDE = 32;
    private static final Color PLACEHOLDER = new Color(1, 0, 1);

    /** An image or an exported .json file in assets/. While it is empty, nothing is drawn. */
    @Asset(Asset.Kind.SHEET)
    public String sheet = "";

    /** The width of one frame in pixels, or 0 if a frame is as wide as the image. */
    @Range(min = 0)
    public int frameWidth;

    /** The height of one frame in pixels, or 0 if a frame is as high as the image. */
    @Range(min = 0)
    public int frameHeight;

    /** The pixels between the sheet's edge and its frames. */
    @Range(min = 0)
    public int margin;

    /** The pixels between two frames. */
    @Range(min = 0)
    public int spacing;

    public Map<String, Animation> animations = new LinkedHashMap<>();

    /** The name of the current animation. If it is empty or null, frame 0 is shown. */
    public @Nullable String animation = "";

    /**
     * The point of the frame that is drawn at the actor's position: 0, 0 is the frame's top left corner, and 1, 1 its
     * bottom right. At the default of 0.5, 0.5, the pivots in an exported sheet's file are used instead.
     */
    public Vector2f origin = new Vector2f(0.5f, 0.5f);

    /** Mirrors the picture from left to right, about its {@link #origin}. */
    public boolean flipX;

    /** Mirrors the picture from top to bottom, about its {@link #origin}. */
    public boolean flipY;

    /** Multiplies each pixel, alpha included. */
    public Color tint = Color.WHITE;

    /**
     * A colour that is mixed into each pixel, for example to flash white when the actor is hit. Its alpha is the
     * strength, so 1 gives a silhouette.
     */
    public Color flash = NO_FLASH;

    /** Adds the pixels to the picture, as light does, instead of covering it. */
    public boolean additive;

    /**
     * The name of the animation that {@link #progress} measures. If an edit or a script has since set
     * {@link #animation} to another name, the two differ, and the new animation starts from its beginning.
     */
    private @Nullable String timed;

    /**
     * How far the animation has played, multiplied by the tick rate. The unit is frames, or milliseconds if an exported
     * sheet gives frame durations. For example, at 10 fps and 60 ticks a second, each tick adds 10, and 60 means one
     * frame. Unlike a sum of seconds, this has no rounding errors that add up.
     */
    private double progress;

    /** The ticks per second, computed from the latest {@code dt}. It can vary, as a host may pass any {@code dt}. */
    private double tickRate = 1;

    /** The value of {@link #sheet} that {@link #loaded} belongs to. */
    private @Nullable String loadedName = "";

    private @Nullable SpriteSheet loaded;

    /**
     * Whether the sheet's file has been saved again since this sprite loaded it. The field is transient so that
     * replays, which do not repeat the saving of a file, do not compare it.
     */
    private transient boolean wasExportedAgain;

    /**
     * Starts the named animation, unless it is already the current one. An unknown name normally throws. It only logs a
     * warning if the sheet's .json file cannot be read, or has been saved again since this sprite loaded it, so that a
     * faulty export from Aseprite or TexturePacker does not suspend the calling script.
     *
     * @throws MoltException if there is no animation of that name
     */
    public void play(String name) {
        if (named(name) == null && !mayBeInExport(name)) {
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

    /** Whether the current animation has played to the end of its last frame. It is never true for one that loops. */
    public boolean finished() {
        Animation current = current();
        FrameSequence exported = currentInExport();
        if (exported != null) {
            return !loops(exported) && played() >= exported.length();
        }
        return current != null && !current.loop && played() >= current.count;
    }

    /** The number in the sheet of the frame that the current animation has reached. */
    public int frame() {
        FrameSequence exported = currentInExport();
        if (exported != null) {
            return exported.frameAt(played(), loops(exported));
        }
        Animation current = current();
        if (current == null) {
            return 0;
        }
        int count = Math.max(1, current.count);
        return current.first + (int) (current.loop ? played() % count : Math.min(played(), count - 1));
    }

    @Override
    public void onCreated() {
        loadIfRenamed();
    }

    @Override
    public void onEdited(String property) {
        loadIfRenamed();
    }

    @Override
    public void onAssetChanged(String name) {
        if (name.equals(loadedName)) {
            wasExportedAgain = true;
            load();
        }
    }

    /**
     * Advances the animation. This runs after every script's {@code update}, so the timing is the same whichever script
     * calls {@link #play}.
     */
    @Override
    public void lateUpdate(float dt) {
        loadIfRenamed();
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
        FrameSequence exported = currentInExport();
        if (exported != null && exported.isTimed()) {
            progress += 1000;
        } else if (current != null) {
            progress += hasUsableRate(current) ? current.fps : 0;
        } else if (exported != null) {
            progress += USUAL_FPS;
        } else if (loaded != null) {
            checkAnimation(loaded.frames().size());
        }
    }

    @Override
    public void draw(Canvas canvas) {
        if (sheet == null || sheet.isEmpty()) {
            return;
        }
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
        if (SpriteSheet.isExport(sheet)) {
            drawExport(canvas);
        } else {
            drawGrid(canvas);
        }
        if (changesState) {
            canvas.pop();
        }
    }

    private void drawExport(Canvas canvas) {
        SpriteSheet export = export();
        if (export == null) {
            canvas.rect(
                    -PLACEHOLDER_SIDE / 2f, -PLACEHOLDER_SIDE / 2f, PLACEHOLDER_SIDE, PLACEHOLDER_SIDE, PLACEHOLDER);
        } else {
            FramePainter.draw(
                    canvas, export.frames().get(checkedFrame(export.frames().size())), this, usedTint());
        }
    }

    private void drawGrid(Canvas canvas) {
        Vector2fc size = canvas.imageSize(sheet);
        int sheetWidth = (int) size.x();
        int sheetHeight = (int) size.y();
        int width = frameWidth == 0 ? sheetWidth - 2 * margin : frameWidth;
        int height = frameHeight == 0 ? sheetHeight - 2 * margin : frameHeight;
        int columns = framesAlong(sheetWidth, width);
        int frames = columns * framesAlong(sheetHeight, height);
        // If the image could not be loaded, a placeholder is drawn and a warning has been logged. Do not check the
        // frames against the placeholder's size.
        if (!canvas.hasImage(sheet)) {
            show(canvas, 0, 0, width > 0 ? width : sheetWidth, height > 0 ? height : sheetHeight);
        } else if (frames == 0) {
            warn("has no frame: assets/" + sheet + " is " + sheetWidth + " by " + sheetHeight
                    + " pixels. Correct frameWidth, frameHeight, margin or spacing.");
            show(canvas, 0, 0, sheetWidth, sheetHeight);
        } else {
            int frame = checkedFrame(frames);
            int left = margin + frame % columns * (width + spacing);
            int top = margin + frame / columns * (height + spacing);
            show(canvas, left, top, width, height);
        }
    }

    private void show(Canvas canvas, int left, int top, int width, int height) {
        float across = flipX ? -width : width;
        float down = flipY ? -height : height;
        // A scene or a command can set origin to null, which stands for the default.
        float x = -across * (origin == null ? 0.5f : origin.x);
        float y = -down * (origin == null ? 0.5f : origin.y);
        canvas.image(sheet, left, top, width, height, x, y, across, down, usedTint());
    }

    private Color usedTint() {
        return tint == null ? Color.WHITE : tint;
    }

    private int checkedFrame(int frames) {
        checkAnimation(frames);
        return Math.max(0, Math.min(frames - 1, frame()));
    }

    private int framesAlong(int side, int frameSide) {
        if (frameSide <= 0 || margin < 0 || spacing < 0) {
            return 0;
        }
        long step = (long) frameSide + spacing;
        long room = (long) side - margin + spacing;
        // Some tools add no margin at the sheet's right and bottom. So assume a margin there only if a whole number of
        // frames fits exactly between the two margins.
        boolean hasFarMargin = room > margin && (room - margin) % step == 0;
        return (int) Math.max(0, (hasFarMargin ? room - margin : room) / step);
    }

    private void checkAnimation(int frames) {
        Animation current = current();
        if (currentInExport() != null) {
            if (current != null && !hasUsableRate(current)) {
                warn("cannot play '" + animation + "'. Give it a finite fps of 0 or more.");
            }
        } else if (current == null) {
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

    private void loadIfRenamed() {
        if (!Objects.equals(sheet, loadedName)) {
            load();
        }
    }

    private void load() {
        loaded = read();
        loadedName = sheet;
    }

    /**
     * Returns the exported sheet, or null if {@link #sheet} is a plain image or cannot be read. It changes no field,
     * because {@code draw} calls it, and drawing must not change the game's state.
     */
    private @Nullable SpriteSheet export() {
        return Objects.equals(sheet, loadedName) ? loaded : read();
    }

    private @Nullable SpriteSheet read() {
        return SpriteSheet.isExport(sheet)
                ? ((LiveWorld) world()).context().sheets().load(world(), sheet)
                : null;
    }

    private boolean mayBeInExport(String name) {
        if (!SpriteSheet.isExport(sheet)) {
            return false;
        }
        loadIfRenamed();
        return wasExportedAgain || loaded == null || loaded.find(name) != null;
    }

    private @Nullable FrameSequence currentInExport() {
        SpriteSheet export = export();
        return export == null ? null : export.find(animation);
    }

    private boolean loops(FrameSequence exported) {
        Animation override = current();
        return override == null ? exported.loops() : override.loop;
    }

    private @Nullable Animation current() {
        return named(animation);
    }

    private @Nullable Animation named(@Nullable String name) {
        return name == null || name.isEmpty() || animations == null ? null : animations.get(name);
    }

    private long played() {
        return Objects.equals(timed, animation) ? (long) (progress / tickRate) : 0;
    }

    private static boolean hasUsableRate(Animation animation) {
        return animation.fps >= 0 && Float.isFinite(animation.fps);
    }

    private String unknown(String name) {
        SpriteSheet export = export();
        Set<String> names = new LinkedHashSet<>(
                export == null ? Set.of() : export.animations().keySet());
        names.addAll(animations == null ? Set.of() : animations.keySet());
        String remedy = names.isEmpty() ? "Add it to animations." : "Choose from " + names + ".";
        // For an exported sheet, the message names no actor. Many sprites may share the faulty file, and they should
        // not each log a different warning.
        return export == null
                ? about("has no animation '" + name + "'. " + remedy)
                : "A Sprite plays '" + name + "', but assets/" + sheet + " has no such animation or frame. " + remedy;
    }

    private void warn(String problem) {
        world().warn(about(problem));
    }

    private String about(String problem) {
        return "The Sprite of '" + actor().name() + "' " + problem;
    }
}
