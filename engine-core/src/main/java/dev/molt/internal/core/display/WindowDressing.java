package dev.molt.internal.core.display;

import dev.molt.host.DecodedImage;
import dev.molt.internal.core.asset.AssetCache;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.core.world.RealWindow;
import dev.molt.internal.core.world.WindowLook;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Keeps a window's title, icon, cursor and fullscreen mode as the game wants them, whichever toolkit shows it. */
public final class WindowDressing {
    /** The window to update, implemented for Swing and for SDL. Each method is called only when its values change. */
    public interface Target {
        void setTitle(String title);

        void setIcon(DecodedImage icon);

        /** Shows or hides the mouse cursor, and sets its image. A null image means the system's arrow. */
        void setCursor(boolean visible, @Nullable DecodedImage image, int hotspotX, int hotspotY);

        void setFullscreen(boolean fullscreen);
    }

    /** How often the icon's and the cursor's files are checked for a save. */
    private static final long FILE_CHECK_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private final LiveWorld world;
    private final RealWindow real;
    private final Target target;
    private final AssetCache<DecodedImage> images;
    private volatile @Nullable WindowLook wanted;
    private @Nullable WindowLook shown;
    private @Nullable DecodedImage icon;
    private @Nullable DecodedImage cursor;
    private boolean fullscreen;
    private long filesChecked = System.nanoTime();

    public WindowDressing(LiveWorld world, Target target) {
        this.world = world;
        this.target = target;
        real = world.context().realWindow();
        images = new AssetCache<>(
                world.context().project(),
                world.log(),
                "the window's icon or cursor",
                "The window goes without it until a PNG, JPEG or GIF is saved there.",
                DecodedImage::of);
    }

    /**
     * Copies the wanted title, icon and cursor from the world, for {@link #apply} to set on the window. Call it on the
     * game thread, with each picture.
     */
    public void readWorld() {
        wanted = world.window().look(wanted);
    }

    /**
     * Applies any changed title, icon, cursor or fullscreen mode to the window. Call this and all the methods below on
     * the window's thread.
     */
    // Comparing by identity is enough, as the image cache returns the same object until a file changes.
    @SuppressWarnings("ReferenceEquality")
    public void apply() {
        if (fullscreen != real.fullscreen()) {
            fullscreen = !fullscreen;
            target.setFullscreen(fullscreen);
        }
        WindowLook look = wanted;
        if (look == null) {
            return;
        }
        if (System.nanoTime() - filesChecked > FILE_CHECK_NANOS) {
            filesChecked = System.nanoTime();
            images.expire();
        }
        WindowLook before = shown;
        shown = look;
        if (before == null || !before.title().equals(look.title())) {
            target.setTitle(look.title());
        }
        DecodedImage newIcon = image(look.icon());
        if (newIcon != null && newIcon != icon) {
            icon = newIcon;
            target.setIcon(newIcon);
        }
        DecodedImage newCursor = image(look.cursor().asset());
        if (before == null
                || newCursor != cursor
                || before.cursorVisible() != look.cursorVisible()
                || !before.cursor().equals(look.cursor())) {
            cursor = newCursor;
            // Clamp the hotspot, as both AWT and SDL refuse one that is outside the image.
            target.setCursor(
                    look.cursorVisible(),
                    newCursor,
                    newCursor == null ? 0 : inside(look.cursor().hotspotX(), newCursor.width()),
                    newCursor == null ? 0 : inside(look.cursor().hotspotY(), newCursor.height()));
        }
    }

    public void toggleFullscreen() {
        real.setFullscreen(!real.fullscreen());
        apply();
    }

    /** Notes the mode that the system has given the window, such as after a click in its title bar. */
    public void noteFullscreen(boolean isFullscreen) {
        if (fullscreen != isFullscreen) {
            fullscreen = isFullscreen;
            real.setFullscreen(isFullscreen);
        }
    }

    private @Nullable DecodedImage image(@Nullable String asset) {
        return asset == null ? null : images.get(asset);
    }

    private static int inside(int position, int length) {
        return Math.max(0, Math.min(length - 1, position));
    }
}
