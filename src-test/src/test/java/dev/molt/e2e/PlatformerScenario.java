package dev.molt.e2e;

import static dev.molt.e2e.MouseAndKeyboard.patiently;

import java.awt.AWTException;
import java.awt.Color;
import java.awt.Rectangle;
import java.awt.event.KeyEvent;
import java.util.Arrays;
import org.lwjgl.sdl.SDLGamepad;
import org.lwjgl.sdl.SDLJoystick;

/**
 * The steps of {@link PlatformerIT} at the game's window. A virtual gamepad exists only in its own process, so they run
 * beside the built game, whose jar comes first on the class path.
 */
final class PlatformerScenario {
    private static final Rectangle SCREEN = new Rectangle(1280, 800);
    private static final Rectangle TOP_LEFT = new Rectangle(300, 200);
    private static final Color SCARF = new Color(0x3FD0C0);
    private static final Color HEART = new Color(0xE8475A);
    private static final Color WATER = new Color(0x3AA6E0);

    private final MouseAndKeyboard hands = new MouseAndKeyboard();

    private PlatformerScenario() throws AWTException {}

    /** The arguments are the game's. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        new Thread(() -> {
                    try {
                        new PlatformerScenario().play();
                    } catch (Throwable failure) {
                        failure.printStackTrace();
                        System.exit(1);
                    }
                })
                .start();
        Class.forName("ActorList").getMethod("main", String[].class).invoke(null, (Object) arguments);
    }

    private void play() {
        patiently().alias("the menu").until(() -> shows(SCREEN, SCARF) && shows(SCREEN, WATER));
        XWindow window = new XWindow(hands);
        window.awaitSize(1152, 648);
        hands.press(KeyEvent.VK_F11);
        window.awaitSize(SCREEN.width, SCREEN.height);

        long pad = VirtualPad.plugIn(strength -> {});
        patiently().alias("the first level").until(() -> {
            boolean isDown = SDLJoystick.SDL_GetJoystickButton(pad, SDLGamepad.SDL_GAMEPAD_BUTTON_SOUTH);
            SDLJoystick.SDL_SetJoystickVirtualButton(pad, SDLGamepad.SDL_GAMEPAD_BUTTON_SOUTH, !isDown);
            return shows(TOP_LEFT, HEART) && !shows(SCREEN, WATER);
        });
        // The first pond is out of view until the hero has run towards it.
        SDLJoystick.SDL_SetJoystickVirtualAxis(pad, SDLGamepad.SDL_GAMEPAD_AXIS_LEFTX, Short.MAX_VALUE);
        patiently().alias("the pond").until(() -> shows(SCREEN, WATER));
        window.close();
    }

    private boolean shows(Rectangle area, Color colour) {
        int[] pixels = hands.robot.createScreenCapture(area).getRGB(0, 0, area.width, area.height, null, 0, area.width);
        return Arrays.stream(pixels).anyMatch(pixel -> pixel == colour.getRGB());
    }
}
