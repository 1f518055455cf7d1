package dev.molt.internal.core.sdl;

import dev.molt.internal.core.display.SdlServices;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.Session;
import org.lwjgl.system.Configuration;

/** The way into this package. {@link SdlServices#loadWith} creates it by its name. */
public final class SdlEntry implements SdlServices {
    public SdlEntry() {
        // A JVM loads one native file into only one class loader, and a game may have an LWJGL of its own. So Molt's
        // unpacks its files into another folder.
        Configuration.SHARED_LIBRARY_EXTRACT_DIRECTORY.set("molt_lwjgl_" + System.getProperty("user.name", "").trim());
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
