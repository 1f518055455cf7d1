package dev.molt.sample;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.InputAdapter;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.molt.host.Engine;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Passes libGDX's keys, mouse, wheel and text on under Molt's names. Escape ends the game. */
final class InputFeed extends InputAdapter {
    /** By libGDX's numbers. */
    private static final List<String> BUTTONS =
            List.of("mouse-left", "mouse-right", "mouse-middle", "mouse-back", "mouse-forward");

    /** The keys that libGDX and Molt call the same. */
    private static final Pattern SAME_NAMES = Pattern.compile("left|right|up|down|space|enter|tab|insert|home|end|pause"
            + "|menu|page-(up|down)|(caps|num|scroll)-lock|[a-z0-9]|f[0-9]+|numpad-[0-9]");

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
    public boolean keyTyped(char character) {
        engine.type(String.valueOf(character));
        return true;
    }

    @Override
    public boolean scrolled(float right, float down) {
        engine.wheel(-down);
        return true;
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
            case Keys.SHIFT_LEFT -> "left-shift";
            case Keys.SHIFT_RIGHT -> "right-shift";
            case Keys.CONTROL_LEFT -> "left-ctrl";
            case Keys.CONTROL_RIGHT -> "right-ctrl";
            case Keys.ALT_LEFT -> "left-alt";
            case Keys.ALT_RIGHT -> "right-alt";
            case Keys.SYM -> "meta";
            case Keys.BACKSPACE -> "backspace";
            case Keys.FORWARD_DEL -> "delete";
            case Keys.PRINT_SCREEN -> "print-screen";
            case Keys.MINUS -> "minus";
            case Keys.EQUALS -> "equals";
            case Keys.LEFT_BRACKET -> "left-bracket";
            case Keys.RIGHT_BRACKET -> "right-bracket";
            case Keys.BACKSLASH -> "backslash";
            case Keys.SEMICOLON -> "semicolon";
            case Keys.APOSTROPHE -> "apostrophe";
            case Keys.GRAVE -> "grave";
            case Keys.COMMA -> "comma";
            case Keys.PERIOD -> "period";
            case Keys.SLASH -> "slash";
            case Keys.NUMPAD_DOT -> "numpad-period";
            case Keys.NUMPAD_COMMA -> "numpad-comma";
            case Keys.NUMPAD_ADD -> "numpad-plus";
            case Keys.NUMPAD_SUBTRACT -> "numpad-minus";
            case Keys.NUMPAD_MULTIPLY -> "numpad-multiply";
            case Keys.NUMPAD_DIVIDE -> "numpad-divide";
            case Keys.NUMPAD_EQUALS -> "numpad-equals";
            case Keys.NUMPAD_ENTER -> "numpad-enter";
            default -> plainNameOf(code);
        };
    }

    private static @Nullable String plainNameOf(int code) {
        String name =
                String.valueOf(Keys.toString(code)).toLowerCase(Locale.ROOT).replace(' ', '-');
        return SAME_NAMES.matcher(name).matches() ? name : null;
    }
}
