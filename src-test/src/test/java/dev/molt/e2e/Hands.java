package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.AWTException;
import java.awt.Component;
import java.awt.Container;
import java.awt.Point;
import java.awt.Robot;
import java.awt.Window;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.AbstractButton;
import javax.swing.SwingUtilities;

/**
 * Works this JVM's windows through the X server, as a person would. Events keep their order and steps poll for their
 * effects, so nothing waits for an idle event queue, which a window that draws never has.
 */
final class Hands {
    final Robot robot = new Robot();

    Hands() throws AWTException {
        robot.setAutoDelay(15);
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
        return Stream.of(Window.getWindows()).flatMap(Hands::withChildren).filter(Component::isShowing);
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

    /** Moves the pointer there, and waits until the X server agrees: a new window takes a moment to reach its place. */
    Point centreOf(Component part) {
        return patiently()
                .alias("pointing at " + part.getName())
                .until(
                        () -> {
                            Point centre = onSwing(() -> new Point(
                                    part.getLocationOnScreen().x + part.getWidth() / 2,
                                    part.getLocationOnScreen().y + part.getHeight() / 2));
                            robot.mouseMove(centre.x, centre.y);
                            return centre;
                        },
                        centre -> onSwing(() -> part.isValid()
                                && new Point(part.getWidth() / 2, part.getHeight() / 2)
                                        .equals(part.getMousePosition())));
    }

    /** Clicks a dialog's button, and waits for the dialog to go. */
    void answer(String name) {
        Component button = find(name);
        drag(centreOf(button), 0);
        patiently().alias("closing by " + name).until(() -> !onSwing(button::isShowing));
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
                        ? Stream.of(parent.getComponents()).flatMap(Hands::withChildren)
                        : Stream.of());
    }
}
