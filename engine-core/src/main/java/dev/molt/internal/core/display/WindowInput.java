package dev.molt.internal.core.display;

import dev.molt.internal.core.input.LiveInput;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.session.PlayState;
import dev.molt.internal.core.session.Session;
import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import java.awt.event.KeyEvent;
import java.awt.event.KeyListener;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import javax.swing.JComponent;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** Posts a component's key and mouse events to the world's input. */
final class WindowInput extends MouseAdapter implements KeyListener, FocusListener {
    private static final Map<Integer, String> NAMED_KEYS = Map.ofEntries(
            Map.entry(KeyEvent.VK_LEFT, "left"),
            Map.entry(KeyEvent.VK_RIGHT, "right"),
            Map.entry(KeyEvent.VK_UP, "up"),
            Map.entry(KeyEvent.VK_DOWN, "down"),
            Map.entry(KeyEvent.VK_SPACE, "space"),
            Map.entry(KeyEvent.VK_ENTER, "enter"),
            Map.entry(KeyEvent.VK_ESCAPE, "escape"),
            Map.entry(KeyEvent.VK_TAB, "tab"),
            Map.entry(KeyEvent.VK_BACK_SPACE, "backspace"),
            Map.entry(KeyEvent.VK_DELETE, "delete"),
            Map.entry(KeyEvent.VK_SHIFT, "shift"),
            Map.entry(KeyEvent.VK_CONTROL, "ctrl"),
            Map.entry(KeyEvent.VK_ALT, "alt"));

    private static final Map<Integer, String> BUTTONS = Map.of(
            MouseEvent.BUTTON1, "mouse-left", MouseEvent.BUTTON2, "mouse-middle", MouseEvent.BUTTON3, "mouse-right");

    private final Session session;
    private final Supplier<ViewTransform> transform;
    private final Predicate<KeyEvent> takesOver;

    WindowInput(Session session, Supplier<ViewTransform> transform, Predicate<KeyEvent> takesOver) {
        this.session = session;
        this.transform = transform;
        this.takesOver = takesOver;
    }

    void listenTo(JComponent view) {
        // Input methods swallow keys to compose text. On macOS, holding a letter would offer accents instead.
        view.enableInputMethods(false);
        view.addKeyListener(this);
        view.addFocusListener(this);
        view.addMouseListener(this);
        view.addMouseMotionListener(this);
    }

    @Override
    public void keyPressed(KeyEvent event) {
        press(nameOf(event.getKeyCode()), takesOver.test(event));
    }

    @Override
    public void keyReleased(KeyEvent event) {
        release(nameOf(event.getKeyCode()));
    }

    @Override
    public void keyTyped(KeyEvent event) {
        // Typed characters are ignored, as games only need presses and releases.
    }

    @Override
    public void focusGained(FocusEvent event) {
        // There is nothing to do. A key that is already held is noticed at its first auto-repeat.
    }

    /** Releases every key, as the real release events will go to another window. */
    @Override
    public void focusLost(FocusEvent event) {
        LiveInput.KEYS.forEach(this::release);
    }

    @Override
    public void mousePressed(MouseEvent event) {
        event.getComponent().requestFocusInWindow();
        mouseMoved(event);
        // A click may only be meant to focus the window or to pick an actor, so it must not interrupt a playback.
        press(BUTTONS.get(event.getButton()), false);
    }

    @Override
    public void mouseReleased(MouseEvent event) {
        release(BUTTONS.get(event.getButton()));
    }

    @Override
    public void mouseMoved(MouseEvent event) {
        Vector2f inView = transform.get().toView(event.getX(), event.getY());
        post(input -> input.moveMouse(inView));
    }

    @Override
    public void mouseDragged(MouseEvent event) {
        mouseMoved(event);
    }

    /** Presses are ignored while the game is stopped, as they are then meant for the editor. */
    private void press(@Nullable String key, boolean takingOver) {
        if (key != null && session.state() != PlayState.STOPPED) {
            post(input -> {
                if (takingOver) {
                    session.realInput().key(key, true);
                } else {
                    session.realInput().noteKey(key, true);
                }
            });
        }
    }

    private void release(@Nullable String key) {
        if (key != null) {
            post(input -> session.realInput().key(key, false));
        }
    }

    private void post(Consumer<LiveInput> change) {
        session.mailbox().post(() -> {
            change.accept(session.world().input());
            return true;
        });
    }

    /** Returns the name that scripts use for an AWT key code, or null if the key has none. */
    static @Nullable String nameOf(int code) {
        if (code >= KeyEvent.VK_A && code <= KeyEvent.VK_Z || code >= KeyEvent.VK_0 && code <= KeyEvent.VK_9) {
            return Character.toString(Character.toLowerCase(code));
        }
        return code >= KeyEvent.VK_F1 && code <= KeyEvent.VK_F12
                ? "f" + (code - KeyEvent.VK_F1 + 1)
                : NAMED_KEYS.get(code);
    }
}
