package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.AWTEvent;
import java.awt.AWTException;
import java.awt.Component;
import java.awt.Container;
import java.awt.MouseInfo;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Robot;
import java.awt.Toolkit;
import java.awt.Window;
import java.awt.dnd.DragSource;
import java.awt.dnd.DragSourceAdapter;
import java.awt.dnd.DragSourceDragEvent;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.awt.event.MouseEvent;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.SwingUtilities;

/**
 * Works this JVM's windows through the X server, as a person would. Events keep their order and steps poll for their
 * effects, so nothing waits for an idle event queue, which a window that draws never has.
 */
final class MouseAndKeyboard {
    final Robot robot = new Robot();

    /** The latest mouse move, for Swing's thread alone. */
    private Move lastMove;

    private record Move(Component window, Point inWindow, Point onScreen) {}

    MouseAndKeyboard() throws AWTException {
        robot.setAutoDelay(15);
        Toolkit.getDefaultToolkit()
                .addAWTEventListener(event -> noteMove((MouseEvent) event), AWTEvent.MOUSE_MOTION_EVENT_MASK);
    }

    /** It gives up sooner than the test outside does, so that the step that failed is reported. */
    static org.awaitility.core.ConditionFactory patiently() {
        return Running.patiently().atMost(Duration.ofSeconds(25));
    }

    static <T> T onSwing(Callable<T> question) {
        FutureTask<T> answer = new FutureTask<>(question);
        SwingUtilities.invokeLater(answer);
        try {
            return answer.get(30, TimeUnit.SECONDS);
        } catch (InterruptedException | ExecutionException | TimeoutException e) {
            throw new IllegalStateException(e);
        }
    }

    static Stream<Component> showing() {
        return Stream.of(Window.getWindows())
                .flatMap(MouseAndKeyboard::withChildren)
                .filter(Component::isShowing);
    }

    /** Waits for an enabled component with that name, or a button with that text. */
    Component find(String name) {
        return patiently()
                .alias(name)
                .until(
                        () -> onSwing(() -> showing()
                                .filter(each -> each.isEnabled()
                                        && each.getWidth() > 0
                                        && (name.equals(each.getName())
                                                || each instanceof AbstractButton button
                                                        && name.equals(button.getText())))
                                .reduce((earlier, later) -> later)),
                        Optional::isPresent)
                .orElseThrow();
    }

    /**
     * Moves the pointer there, and waits until an event says that it has arrived. A new window may still be on its way to
     * its place, so the aim is corrected by the events themselves.
     */
    Point centreOf(Component part) {
        return patiently()
                .alias("pointing at " + part.getName())
                .until(
                        () -> {
                            Point aim = onSwing(() -> {
                                Point seen = pointerIn(part);
                                Point corner = seen == null
                                        ? part.getLocationOnScreen()
                                        : new Point(lastMove.onScreen.x - seen.x, lastMove.onScreen.y - seen.y);
                                return new Point(corner.x + part.getWidth() / 2, corner.y + part.getHeight() / 2);
                            });
                            if (onSwing(() -> part.isValid()
                                    && middleOf(part).equals(pointerIn(part))
                                    && aim.equals(MouseInfo.getPointerInfo().getLocation()))) {
                                return aim;
                            }
                            robot.mouseMove(aim.x + 1, aim.y);
                            robot.mouseMove(aim.x, aim.y);
                            return null;
                        },
                        Objects::nonNull);
    }

    Rectangle boundsOf(Component part) {
        Point centre = centreOf(part);
        return new Rectangle(
                centre.x - part.getWidth() / 2, centre.y - part.getHeight() / 2, part.getWidth(), part.getHeight());
    }

    /** Presses a dialog's button directly, and waits for the dialog to close. */
    void answer(String name) {
        AbstractButton button = (AbstractButton) find(name);
        SwingUtilities.invokeLater(button::doClick);
        patiently().alias("closing by " + name).until(() -> !onSwing(button::isShowing));
    }

    /** Where the latest move was, in the part's own space; null if it was in another window. */
    private Point pointerIn(Component part) {
        boolean sameWindow = lastMove != null && lastMove.window == SwingUtilities.getRoot(part);
        return sameWindow ? SwingUtilities.convertPoint(lastMove.window, lastMove.inWindow, part) : null;
    }

    private void noteMove(MouseEvent event) {
        Component window = SwingUtilities.getRoot(event.getComponent());
        lastMove = new Move(
                window,
                SwingUtilities.convertPoint(event.getComponent(), event.getPoint(), window),
                event.getLocationOnScreen());
    }

    private static Point middleOf(Component part) {
        return new Point(part.getWidth() / 2, part.getHeight() / 2);
    }

    void click(String name) {
        drag(centreOf(find(name)), 0);
    }

    /** Presses there, moves that far to the right in several steps, and lets go. */
    void drag(Point from, int distance) {
        robot.mouseMove(from.x, from.y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        for (int moved = 10; moved <= distance; moved += 10) {
            robot.mouseMove(from.x + moved, from.y);
        }
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    }

    /** Presses at one point, moves to the other, and lets go. */
    void drag(Point from, Point to) {
        robot.mouseMove(from.x, from.y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseMove((from.x + to.x) / 2, (from.y + to.y) / 2);
        robot.mouseMove(to.x, to.y);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    }

    /** A drop counts only once its target has accepted the drag, so the button stays down until then. */
    void dragAndDrop(Point from, Point to) {
        AtomicBoolean accepted = new AtomicBoolean();
        AtomicBoolean ended = new AtomicBoolean();
        DragSourceAdapter listener = new DragSourceAdapter() {
            @Override
            public void dragOver(DragSourceDragEvent event) {
                accepted.set(event.getDropAction() != 0 && event.getLocation().distance(to) <= 1);
            }

            @Override
            public void dragDropEnd(java.awt.dnd.DragSourceDropEvent event) {
                ended.set(true);
            }
        };
        DragSource.getDefaultDragSource().addDragSourceListener(listener);
        robot.mouseMove(from.x, from.y);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseMove(from.x + 12, from.y);
        patiently().alias("a target for the drop").until(() -> {
            robot.mouseMove(to.x + 1, to.y);
            robot.mouseMove(to.x, to.y);
            return accepted.get();
        });
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        patiently().alias("the drop").untilTrue(ended);
        DragSource.getDefaultDragSource().removeDragSourceListener(listener);
    }

    void holding(int key, Runnable work) {
        robot.keyPress(key);
        work.run();
        robot.keyRelease(key);
    }

    /** Types letters and digits. */
    void type(String text) {
        text.chars().map(Character::toUpperCase).forEach(this::press);
    }

    /** Holds the keys down together, then lets go. */
    void press(int... keys) {
        IntStream.of(keys).forEach(robot::keyPress);
        IntStream.range(0, keys.length).forEach(i -> robot.keyRelease(keys[keys.length - 1 - i]));
    }

    void clickAndAwaitFocus(Component part) {
        patiently().until(() -> {
            drag(centreOf(part), 0);
            return onSwing(part::isFocusOwner);
        });
    }

    /** Replaces a field's text with digits, and commits them. */
    void enter(String field, String digits) {
        clickAndAwaitFocus(find(field));
        press(KeyEvent.VK_CONTROL, KeyEvent.VK_A);
        digits.chars().forEach(this::press);
        press(KeyEvent.VK_ENTER);
    }

    void awaitColour(Point at, java.awt.Color expected) {
        patiently()
                .untilAsserted(() -> assertThat(robot.getPixelColor(at.x, at.y)).isEqualTo(expected));
    }

    private static Stream<Component> withChildren(Component part) {
        return Stream.concat(
                Stream.of(part),
                part instanceof Container parent
                        ? Stream.of(parent.getComponents()).flatMap(MouseAndKeyboard::withChildren)
                        : Stream.of());
    }
}
