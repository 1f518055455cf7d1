package dev.molt.internal.core.display;

import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.Session;
import java.util.Objects;
import java.util.ServiceLoader;

/**
 * What the package {@code core.sdl} offers. It is reached only through this interface, because its classes may have a
 * loader of their own. Each method throws a {@code LinkageError} if SDL cannot be loaded.
 */
public interface SdlServices {
    /** A window that draws through the GPU. All but {@link #end} must be called on the thread that created it. */
    interface GpuWindow extends AutoCloseable {
        /** Shows the window, and runs its event and drawing loop until {@link #end} is called. */
        void run(WindowUse use);

        void end();

        @Override
        void close();
    }

    /**
     * Returns the implementation that {@code molt build} registered as a service, which loads LWJGL in a separate class
     * loader. If there is none, it loads {@code core.sdl} with the engine's own class loader.
     */
    static SdlServices find() {
        ClassLoader engine = SdlServices.class.getClassLoader();
        return ServiceLoader.load(SdlServices.class, engine).findFirst().orElseGet(() -> loadWith(engine));
    }

    static SdlServices loadWith(ClassLoader loader) {
        try {
            return Class.forName("dev.molt.internal.core.sdl.SdlEntry", true, loader)
                    .asSubclass(SdlServices.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(Objects.requireNonNullElse(e.getCause(), e).toString(), e);
        }
    }

    /**
     * Creates a window that is still hidden.
     *
     * @param software whether SDL should draw on the processor
     * @throws dev.molt.MoltException with the cause, if there is no display or no GPU driver
     */
    GpuWindow createWindow(Settings settings, boolean software);

    /** Reads the gamepads for a session that has an AWT window. */
    void startPads(Session session);
}
