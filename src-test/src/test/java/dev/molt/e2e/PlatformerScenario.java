package dev.molt.e2e;

import java.awt.AWTException;
import java.awt.Color;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.util.Arrays;

/** The steps of {@link PlatformerIT} at the game's window. They run in a JVM that has the display. */
final class PlatformerScenario {
    private static final Rectangle SCREEN = new Rectangle(1280, 800);
    private static final Rectangle TOP_LEFT = new Rectangle(300, 200);
    private static final Color SCARF = new Color(0x3FD0C0);
    private static final Color HEART = new Color(0xE8475A);
    private static final Color WATER = new Color(0x3AA6E0);

    private final MouseAndKeyboard hands = new MouseAndKeyboard();

    private PlatformerScenario() throws AWTException {}

    public static void main(String[] arguments) throws AWTException {
        new PlatformerScenario().play();
    }

    private void play() {
        MouseAndKeyboard.patiently().alias("the menu").until(() -> shows(SCREEN, SCARF) && shows(SCREEN, WATER));
        MouseAndKeyboard.patiently().alias("the first level").until(() -> {
            hands.drag(new Point(640, 400), 0);
            hands.press(KeyEvent.VK_ENTER);
            return shows(TOP_LEFT, HEART) && !shows(SCREEN, WATER);
        });
        // The first pond is out of view until the hero has run towards it.
        hands.robot.keyPress(KeyEvent.VK_RIGHT);
        MouseAndKeyboard.patiently().alias("the pond").until(() -> shows(SCREEN, WATER));
        hands.robot.keyRelease(KeyEvent.VK_RIGHT);
    }

    private boolean shows(Rectangle area, Color colour) {
        int[] pixels = hands.robot.createScreenCapture(area).getRGB(0, 0, area.width, area.height, null, 0, area.width);
        return Arrays.stream(pixels).anyMatch(pixel -> pixel == colour.getRGB());
    }
}
