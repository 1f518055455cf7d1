package dev.molt.internal.core.display;

import dev.molt.internal.core.session.WindowFeed;
import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import java.awt.event.KeyEvent;
import java.awt.event.KeyListener;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import org.joml.Vector2f;

/** Passes a view's AWT events to the world's input. */
final class WindowInput extends MouseAdapter implements KeyListener, FocusListener {
    /** On a Mac, Alt with a letter types a character. Elsewhere it is a shortcut. */
    private static final boolean ALT_TYPES = System.getProperty("os.name").startsWith("Mac");

    private final WindowFeed feed;
    private final WorldView view;

    /**
     * The first half of a surrogate pair, such as an emoji, which AWT delivers as two events. It is held until the
     * second half arrives, so that the game never gets half a character.
     */
    private String highSurrogate = "";

    private boolean inputMethodsOn;

    WindowInput(WindowFeed feed, WorldView view) {
        this.feed = feed;
        this.view = view;
    }

    void listen() {
        view.enableInputMethods(false);
        view.addKeyListener(this);
        view.addFocusListener(this);
        view.addMouseListener(this);
        view.addMouseMotionListener(this);
        view.addMouseWheelListener(this);
    }

    /**
     * Enables the system's input methods, as used to type Chinese, only while scripts read typed text. Call it
     * periodically.
     */
    void updateInputMethods() {
        if (inputMethodsOn != feed.wantsText()) {
            inputMethodsOn = !inputMethodsOn;
            view.enableInputMethods(inputMethodsOn);
        }
    }

    @Override
    public void keyPressed(KeyEvent event) {
        String key = AwtKeys.nameOf(event);
        if (key == null) {
            return;
        }
        if (!view.keepsFromGame(event)) {
            feed.press(key, view.takesOver(event));
        }
        view.overlay().keyPressed(key, event.isControlDown());
    }

    @Override
    public void keyReleased(KeyEvent event) {
        String key = AwtKeys.nameOf(event);
        if (key != null) {
            feed.release(key);
            view.overlay().keyReleased(key);
        }
    }

    @Override
    public void keyTyped(KeyEvent event) {
        char character = event.getKeyChar();
        // Ctrl and Alt together are not a shortcut, as that is how Windows reports AltGr, which types characters.
        boolean isShortcut = event.isMetaDown()
                || !event.isAltGraphDown()
                        && (event.isControlDown() ? !event.isAltDown() : event.isAltDown() && !ALT_TYPES);
        if (Character.isHighSurrogate(character)) {
            highSurrogate = String.valueOf(character);
        } else {
            if (!isShortcut && character != KeyEvent.CHAR_UNDEFINED) {
                feed.type(highSurrogate + character);
            }
            highSurrogate = "";
        }
    }

    @Override
    public void focusGained(FocusEvent event) {
        // Gaining the focus needs no action. If a key is already held down, the game learns of it when the system sends
        // the key's first auto-repeat.
    }

    @Override
    public void focusLost(FocusEvent event) {
        feed.focusLost();
        view.overlay().focusLost();
    }

    @Override
    public void mousePressed(MouseEvent event) {
        view.requestFocusInWindow();
        mouseMoved(event);
        String button = AwtKeys.buttonOf(event);
        if (button != null) {
            feed.press(button, false);
        }
    }

    @Override
    public void mouseReleased(MouseEvent event) {
        String button = AwtKeys.buttonOf(event);
        if (button != null) {
            feed.release(button);
        }
    }

    @Override
    public void mouseMoved(MouseEvent event) {
        Vector2f inView = view.transform().toView(event.getX(), event.getY());
        feed.moveMouse(inView.x, inView.y);
    }

    @Override
    public void mouseDragged(MouseEvent event) {
        mouseMoved(event);
    }

    @Override
    public void mouseWheelMoved(MouseWheelEvent event) {
        if (!view.keepsFromGame(event)) {
            feed.turnWheel((float) -event.getPreciseWheelRotation());
        }
    }
}
