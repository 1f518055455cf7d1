package dev.molt.internal.core.sdl;

import dev.molt.internal.core.display.SdlServices;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.Session;
import org.lwjgl.system.Configuration;

/** The way into this package. {@link SdlServices#loadWith} creates it by its name. */
public final class SdlEntry implements SdlServices {
    private static final int FIRST_JAVA_WITH_FFM_BACKEND = 25;

    public SdlEntry() {
        // Unpack LWJGL's native libraries into a folder that only Molt uses. The game may have its own copy of LWJGL,
        // and a JVM refuses to load the same native file into two class loaders.
        Configuration.SHARED_LIBRARY_EXTRACT_DIRECTORY.set(
                "molt_lwjgl_" + System.getProperty("user.name", "").trim());
        if (Runtime.version().feature() >= FIRST_JAVA_WITH_FFM_BACKEND) {
            // By default LWJGL accesses native memory through sun.misc.Unsafe, which makes these Java versions print a
            // warning. Use the foreign function and memory API instead.
            Configuration.MEMORY_BACKEND.set("ffm");
        }
    }

    @Override
    public GpuWindow createWindow(Settings settings, boolean software) {
        return new SdlWindow(new SdlScreen(settings, software));
    }

    @Override
    public void startPads(Session session) {
        PadThread.start(session);
    }
}
