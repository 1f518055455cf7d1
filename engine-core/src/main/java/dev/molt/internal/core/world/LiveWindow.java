package dev.molt.internal.core.world;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.molt.internal.core.input.WindowState;
import dev.molt.internal.core.project.CursorImage;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.project.WindowOptions;
import dev.molt.internal.core.rewind.NotCompared;
import dev.molt.internal.core.rewind.Rewound;
import dev.molt.window.Window;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Implements {@link Window}. It holds the settings that scripts have made, and the view's size and the fullscreen mode
 * from the current frame's input. A rewind restores all of these. If a setting's field is null, molt.json decides.
 */
@Rewound
public final class LiveWindow implements Window {
    private final WorldContext context;
    private final View view;
    private boolean fullscreen;
    private int viewWidth;
    private int viewHeight;
    private @Nullable Scaling scaling;

    // Scripts can set the title, icon and cursor but not read them, so the history ignores them when it checks that a
    // repeated frame matches its first run. A title that shows the frame rate may therefore differ.
    @NotCompared
    private @Nullable String title;

    @NotCompared
    private @Nullable String icon;

    @NotCompared
    private @Nullable CursorImage cursor;

    @NotCompared
    private @Nullable Boolean cursorVisible;

    LiveWindow(WorldContext context, View view) {
        this.context = context;
        this.view = view;
    }

    @Override
    public boolean fullscreen() {
        return fullscreen;
    }

    @Override
    public void setFullscreen(boolean wanted) {
        fullscreen = wanted;
        // Leave the real window alone when a frame is run again. The player may have toggled fullscreen since the frame
        // first ran, and a rewind must not undo that.
        if (!context.catchUp().isSecondRun()) {
            context.realWindow().setFullscreen(wanted);
        }
    }

    @Override
    public Scaling scaling() {
        return requireNonNullElse(scaling, context.settings().window().scaling());
    }

    @Override
    public void setScaling(Scaling wanted) {
        scaling = requireNonNull(wanted, "A window needs a scaling");
    }

    @Override
    public void setTitle(String wanted) {
        title = requireNonNull(wanted, "A window needs a title");
    }

    @Override
    public void setIcon(String asset) {
        icon = requireNonNull(asset, "An icon needs a file's name");
    }

    @Override
    public void setCursorVisible(boolean visible) {
        cursorVisible = visible;
    }

    @Override
    public void setCursor(@Nullable String asset, int hotspotX, int hotspotY) {
        cursor = new CursorImage(asset, hotspotX, hotspotY);
    }

    /** Returns what the window should show now. That is {@code shown} itself if nothing has changed. */
    public WindowLook look(@Nullable WindowLook shown) {
        WindowOptions defaults = context.settings().window();
        String nowTitle = requireNonNullElse(title, context.settings().title());
        String nowIcon = icon == null ? defaults.icon() : icon;
        CursorImage nowCursor = requireNonNullElse(cursor, defaults.cursor());
        boolean nowVisible = cursorVisible == null ? defaults.cursorVisible() : cursorVisible;
        return shown != null
                        && shown.title().equals(nowTitle)
                        && Objects.equals(shown.icon(), nowIcon)
                        && shown.cursor().equals(nowCursor)
                        && shown.cursorVisible() == nowVisible
                ? shown
                : new WindowLook(nowTitle, nowIcon, nowCursor, nowVisible);
    }

    /** Returns the real window's fullscreen mode and view size, for the input of a frame that is not played back. */
    public WindowState realState() {
        return context.realWindow().state(context.settings(), scaling());
    }

    void beginFrame(WindowState input) {
        fullscreen = input.fullscreen();
        if (viewWidth != input.viewWidth() || viewHeight != input.viewHeight()) {
            viewWidth = input.viewWidth();
            viewHeight = input.viewHeight();
            resizeView();
        }
    }

    /**
     * Sets the view's size. With {@code EXPAND} scaling, that is the size from the frame's input, which follows the
     * window's shape. Otherwise it is the size in molt.json.
     */
    void resizeView() {
        Settings settings = context.settings();
        view.resize(viewWidth > 0 ? viewWidth : settings.width(), viewHeight > 0 ? viewHeight : settings.height());
    }

    void clear() {
        beginFrame(WindowState.DEFAULT);
        scaling = null;
        title = null;
        icon = null;
        cursor = null;
        cursorVisible = null;
    }
}
