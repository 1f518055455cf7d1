package dev.molt.e2e;

import static dev.molt.e2e.MouseAndKeyboard.patiently;

import java.awt.MouseInfo;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The window that has the focus, as the X server knows it, whichever toolkit or process has opened it. */
final class XWindow {
    private final MouseAndKeyboard hands;
    private String id = "";

    XWindow(MouseAndKeyboard hands) {
        this.hands = hands;
    }

    /** Waits until the inside has that size, and returns its bounds. It leaves the pointer in the top left corner. */
    Rectangle awaitSize(int width, int height) {
        return patiently()
                .alias("a window of " + width + " by " + height)
                .until(this::findBounds, found -> found.width == width && found.height == height);
    }

    static Point centreOf(Rectangle area) {
        return new Point((int) area.getCenterX(), (int) area.getCenterY());
    }

    void awaitTitle(String title) {
        patiently().until(() -> xdotool("getwindowname", id), title::equals);
    }

    void minimize() throws IOException {
        xdotool("windowminimize", id);
    }

    void focus() {
        patiently().alias("the focus").until(() -> xdotool("windowactivate", id, "getwindowfocus"), id::equals);
    }

    /** Has the window manager ask the window to close. */
    void close() {
        focus();
        hands.press(KeyEvent.VK_ALT, KeyEvent.VK_F4);
    }

    /** xdotool counts the title bar twice in a window's position, but moves the pointer rightly. */
    private Rectangle findBounds() throws IOException {
        id = xdotool("getactivewindow");
        Matcher size = Pattern.compile("Geometry: (\\d+)x(\\d+)")
                .matcher(xdotool("mousemove", "--window", id, "0", "0", "getwindowgeometry", id));
        if (!size.find()) {
            return new Rectangle();
        }
        Point corner = MouseInfo.getPointerInfo().getLocation();
        return new Rectangle(corner.x, corner.y, Integer.parseInt(size.group(1)), Integer.parseInt(size.group(2)));
    }

    private static String xdotool(String... words) throws IOException {
        Process tool = new ProcessBuilder(
                        Stream.concat(Stream.of("xdotool"), Stream.of(words)).toList())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        return new String(tool.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
    }
}
