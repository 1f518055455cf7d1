package dev.molt.sample;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.molt.host.Engine;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Passes libGDX's keys and mouse on under Molt's names. Escape ends the game. */
final class InputFeed extends InputAdapter {
    /** By libGDX's numbers. */
    private static final List<String> BUTTONS = List.of("mouse-left", "mouse-right", "mouse-middle");

    private final Engine engine;
    private final Viewport viewport;

    InputFeed(Engine engine, Viewport viewport) {
        this.engine = engine;
        this.viewport = viewport;
    }

    @Override
    public boolean keyDown(int code) {
        if (code == Keys.ESCAPE) {
            Gdx.app.exit();
        }
        return pass(nameOf(code), true);
    }

    @Override
    public boolean keyUp(int code) {
        return pass(nameOf(code), false);
    }

    @Override
    public boolean touchDown(int x, int y, int pointer, int button) {
        return pass(button < BUTTONS.size() ? BUTTONS.get(button) : null, true);
    }

    @Override
    public boolean touchUp(int x, int y, int pointer, int button) {
        return pass(button < BUTTONS.size() ? BUTTONS.get(button) : null, false);
    }

    @Override
    public boolean touchDragged(int x, int y, int pointer) {
        return mouseMoved(x, y);
    }

    @Override
    public boolean mouseMoved(int x, int y) {
        // The viewport has no size before the first frame, or while the window is minimized.
        if (viewport.getScreenWidth() > 0 && viewport.getScreenHeight() > 0) {
            Vector2 inView = viewport.unproject(new Vector2(x, y));
            engine.mouse(inView.x, inView.y);
        }
        return true;
    }

    private boolean pass(@Nullable String name, boolean down) {
        if (name != null) {
            engine.key(name, down);
        }
        return name != null;
    }

    /** Null for a key that scripts cannot see. */
    private static @Nullable String nameOf(int code) {
        return switch (code) {
            case Keys.SHIFT_LEFT, Keys.SHIFT_RIGHT -> "shift";
            case Keys.CONTROL_LEFT, Keys.CONTROL_RIGHT -> "ctrl";
            case Keys.ALT_LEFT, Keys.ALT_RIGHT -> "alt";
            case Keys.BACKSPACE -> "backspace";
            case Keys.FORWARD_DEL -> "delete";
            default -> plainNameOf(code);
        };
    }

    private static @Nullable String plainNameOf(int code) {
        String name = String.valueOf(Keys.toString(code)).toLowerCase(Locale.ROOT);
        return name.matches("left|right|up|down|space|enter|tab|[a-z0-9]|f[1-9]|f1[0-2]") ? name : null;
    }
}
