package dev.molt.internal.editor.window;

import dev.molt.internal.core.session.PlayState;
import java.awt.Toolkit;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.InputEvent;
import java.awt.event.KeyAdapter;
import java.awt.event.KeyEvent;
import java.util.stream.Stream;

/**
 * The viewport's editing keys. All of them work while the game is stopped, only the Ctrl shortcuts while it is paused,
 * and none while it plays. The other keys go to the game.
 */
final class ViewportKeys extends KeyAdapter {
    private static final int LONG_NUDGE = 10;

    private final Viewport viewport;
    private final ViewportMouse mouse;
    private final ViewportBar bar;
    private final ActorSelection selection;
    private final ActorActions actions;

    ViewportKeys(
            Viewport viewport, ViewportMouse mouse, ViewportBar bar, ActorSelection selection, ActorActions actions) {
        this.viewport = viewport;
        this.mouse = mouse;
        this.bar = bar;
        this.selection = selection;
        this.actions = actions;
    }

    void listen() {
        viewport.addKeyListener(this);
        viewport.addFocusListener(new FocusAdapter() {
            @Override
            public void focusLost(FocusEvent event) {
                mouse.setSpaceHeld(false);
            }
        });
    }

    @Override
    public void keyPressed(KeyEvent event) {
        int menu = Toolkit.getDefaultToolkit().getMenuShortcutKeyMaskEx();
        // An edit in the middle of a drag would split the drag's undo step.
        if (mouse.isPressed()) {
            return;
        }
        if (event.getModifiersEx() == menu && viewport.state() != PlayState.PLAYING) {
            shortcut(event.getKeyCode());
        } else if ((event.getModifiersEx() & ~InputEvent.SHIFT_DOWN_MASK) == 0
                && viewport.state() == PlayState.STOPPED) {
            plainKey(event);
        }
    }

    @Override
    public void keyReleased(KeyEvent event) {
        if (event.getKeyCode() == KeyEvent.VK_SPACE) {
            mouse.setSpaceHeld(false);
        }
    }

    private void shortcut(int key) {
        switch (key) {
            case KeyEvent.VK_A -> selection.set(viewport.actors().all());
            case KeyEvent.VK_C -> actions.copy();
            case KeyEvent.VK_D -> actions.duplicate();
            case KeyEvent.VK_V -> actions.paste();
            case KeyEvent.VK_X -> actions.cut();
            default -> {}
        }
    }

    private void plainKey(KeyEvent event) {
        double step = (bar.grid().isOn() ? bar.grid().size() : 1) * (event.isShiftDown() ? LONG_NUDGE : 1);
        switch (event.getKeyCode()) {
            case KeyEvent.VK_LEFT -> actions.nudge(-step, 0);
            case KeyEvent.VK_RIGHT -> actions.nudge(step, 0);
            case KeyEvent.VK_UP -> actions.nudge(0, -step);
            case KeyEvent.VK_DOWN -> actions.nudge(0, step);
            case KeyEvent.VK_DELETE, KeyEvent.VK_BACK_SPACE -> actions.delete();
            case KeyEvent.VK_F -> viewport.frameSelection();
            case KeyEvent.VK_ESCAPE -> selection.set(ActorSelection.NONE);
            case KeyEvent.VK_SPACE -> mouse.setSpaceHeld(true);
            default ->
                Stream.of(Tool.values())
                        .filter(tool -> tool.key == event.getKeyCode())
                        .forEach(bar::choose);
        }
    }
}
