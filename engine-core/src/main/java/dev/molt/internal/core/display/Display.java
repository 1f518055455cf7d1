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
     * Whether macOS's {@code -XstartOnFirstThread} was given, as LWJGL needs. The game then runs on the thread that AWT
     * needs for its events. This environment variable is the only sign of that flag.
     */
    public static boolean isOnFirstThread() {
        return System.getenv("JAVA_STARTED_ON_FIRST_THREAD_"
                        + ProcessHandle.current().pid())
                != null;
    }

    public static boolean isPresent() {
        if (isOnFirstThread()) {
            forgo();
        }
        if (Boolean.getBoolean("java.awt.headless")) {
            return false;
        }
        if (System.getProperty("os.name").equals("Linux")) {
            // Check DISPLAY before AWT does. Once AWT has tried an X server that is gone, even screenshots fail.
            String name = Objects.requireNonNullElse(System.getenv("DISPLAY"), "");
            Matcher local = LOCAL_X_SERVER.matcher(name);
            if (name.isBlank() || local.matches() && !Files.exists(Path.of("/tmp/.X11-unix/X" + local.group(1)))) {
                forgo();
                return false;
            }
        }
        try {
            return !GraphicsEnvironment.isHeadless()
                    && GraphicsEnvironment.getLocalGraphicsEnvironment().getScreenDevices().length > 0;
        } catch (AWTError | LinkageError unreachable) {
            return false;
        }
    }
}
