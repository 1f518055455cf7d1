package dev.molt.internal.core.display;

import java.awt.AWTError;
import java.awt.GraphicsEnvironment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Whether this process can open windows. Ask before anything is drawn, as AWT reads its headless setting only once. */
public final class Display {
    private static final Pattern LOCAL_X_SERVER = Pattern.compile(":(\\d+)(\\.\\d+)?");

    private Display() {}

    public static void forgo() {
        System.setProperty("java.awt.headless", "true");
    }

    /**
     * Whether there may be a display on which the game window can open. Unlike {@link #isPresent}, this does not start
     * AWT, so true is only a guess.
     */
    public static boolean mayBePresent() {
        if (FirstThread.isLeftToScripts()) {
            forgo();
        }
        if (Boolean.getBoolean("java.awt.headless") && !FirstThread.servesGameWindow()) {
            return false;
        }
        if (System.getProperty("os.name").equals("Linux") && !hasXServer()) {
            // Make AWT headless. If it tried to reach a missing X server, even off-screen drawing for screenshots would
            // fail afterwards. SDL can still open a window through Wayland.
            forgo();
            return !variable("WAYLAND_DISPLAY").isBlank();
        }
        return true;
    }

    /** Whether AWT can open windows. */
    public static boolean isPresent() {
        try {
            return mayBePresent()
                    && !Boolean.getBoolean("java.awt.headless")
                    && !GraphicsEnvironment.isHeadless()
                    && GraphicsEnvironment.getLocalGraphicsEnvironment().getScreenDevices().length > 0;
        } catch (AWTError | LinkageError unreachable) {
            return false;
        }
    }

    private static boolean hasXServer() {
        String name = variable("DISPLAY");
        Matcher local = LOCAL_X_SERVER.matcher(name);
        return local.matches() ? Files.exists(Path.of("/tmp/.X11-unix/X" + local.group(1))) : !name.isBlank();
    }

    private static String variable(String name) {
        return Objects.requireNonNullElse(System.getenv(name), "");
    }
}
