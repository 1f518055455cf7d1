package dev.molt.internal.editor.window;

import java.awt.event.FocusEvent;
import java.awt.event.FocusListener;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import javax.swing.JComponent;
import javax.swing.Timer;

/**
 * Handles the keys that move through the history. {@code WindowFeed.isTimeKey} says when they are the game's instead.
 */
final class TimeKeys extends KeyAdapter implements FocusListener {
    private static final int REPEAT_MILLIS = 33;

    private final TimeControl time;
    private final Predicate<KeyEvent> isTimeKey;
    private final Timer repeat = new Timer(REPEAT_MILLIS, event -> move());

    /**
     * How many frames the next seek is to move. They add up while the key is held, so the speed stays the same even if
     * seeks are slow.
     */
    private final AtomicLong framesDue = new AtomicLong();

    /**
     * The key that was pressed last, while it is down. It is needed to tell a new press from the system's auto-repeat.
     */
    private int held = KeyEvent.VK_UNDEFINED;

    TimeKeys(TimeControl time, Predicate<KeyEvent> isTimeKey) {
        this.isTimeKey = isTimeKey;
        this.time = time;
    }

    void listenTo(JComponent view) {
        view.addKeyListener(this);
        view.addFocusListener(this);
    }

    @Override
    public void keyPressed(KeyEvent event) {
        if (event.getKeyCode() == held) {
            return;
        }
        letGo();
        held = event.getKeyCode();
        switch (isTimeKey.test(event) ? held : KeyEvent.VK_UNDEFINED) {
            case KeyEvent.VK_PAGE_UP, KeyEvent.VK_PAGE_DOWN -> {
                repeat.start();
                move();
            }
            case KeyEvent.VK_HOME -> time.toggleLoop();
            case KeyEvent.VK_END -> time.goOn();
            // Any other key may resume the game. Cancel a waiting seek, which would pause it again.
            default -> {
                time.cancelSeek();
                framesDue.set(0);
            }
        }
    }

    @Override
    public void keyReleased(KeyEvent event) {
        if (event.getKeyCode() == held) {
            letGo();
        }
    }

    @Override
    public void focusGained(FocusEvent event) {
        // There is nothing to do. A key that is already held is noticed at its first auto-repeat.
    }

    /** Treats the held key as released, as its real release event will go to another window. */
    @Override
    public void focusLost(FocusEvent event) {
        letGo();
    }

    private void letGo() {
        held = KeyEvent.VK_UNDEFINED;
        repeat.stop();
    }

    private void move() {
        boolean back = held == KeyEvent.VK_PAGE_UP;
        if (back || time.isInThePast()) {
            long frames = Math.max(1, time.frames(REPEAT_MILLIS / 1000.0));
            framesDue.addAndGet(back ? -frames : frames);
            time.seek(present -> present + framesDue.getAndSet(0));
        }
        if (!time.hasHistory()) {
            // Without a history each seek fails, and one error message is enough.
            repeat.stop();
        }
    }
}
