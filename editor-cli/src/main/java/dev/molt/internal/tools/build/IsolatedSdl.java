package dev.molt.internal.tools.build;

import dev.molt.internal.core.display.SdlServices;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.session.Session;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The class loader for Molt's LWJGL, in a built game whose own libraries include LWJGL too. Two versions cannot share
 * the jar's root, so {@link WindowLibraries} puts Molt's into {@link #FOLDER}. This class loads it from there, and also
 * loads the engine's classes that call it. No other class of this module is copied into the game, so this one may use
 * only the JDK and engine-core.
 */
public final class IsolatedSdl extends ClassLoader implements SdlServices {
    static final String FOLDER = "META-INF/molt/lwjgl/";

    /** The name of each of LWJGL's classes, native libraries and checksums contains this. */
    static final String LWJGL = "org/lwjgl/";

    /** The engine's packages that call LWJGL. */
    private static final List<String> CALLERS = List.of("dev.molt.internal.core.sdl.", "dev.molt.internal.core.gpu.");

    private static final int FIRST_VERSIONED_RELEASE = 9;

    public IsolatedSdl() {
        super("sdl", IsolatedSdl.class.getClassLoader());
    }

    @Override
    public GpuWindow createWindow(Settings settings, boolean software) {
        return SdlServices.loadWith(this).createWindow(settings, software);
    }

    @Override
    public void startPads(Session session) {
        SdlServices.loadWith(this).startPads(session);
    }

    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (!name.startsWith("org.lwjgl.") && CALLERS.stream().noneMatch(name::startsWith)) {
            return super.loadClass(name, resolve);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded == null ? findClass(name) : loaded;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (in == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /**
     * Looks LWJGL's resources up in {@link #FOLDER} only. LWJGL finds the checksums of its native libraries through
     * this method, and must not get those of the game's own version.
     */
    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return getParent().getResources(name.contains(LWJGL) ? FOLDER + name : name);
    }

    @Override
    public @Nullable URL getResource(String name) {
        if (!name.contains(LWJGL)) {
            return getParent().getResource(name);
        }
        // Search LWJGL's META-INF/versions folders by hand, newest first. The JDK does that for a multi-release jar
        // only at the jar's root, and these files are in a subfolder.
        for (int release = Runtime.version().feature(); release >= FIRST_VERSIONED_RELEASE; release--) {
            URL versioned = getParent().getResource(FOLDER + "META-INF/versions/" + release + "/" + name);
            if (versioned != null) {
                return versioned;
            }
        }
        return getParent().getResource(FOLDER + name);
    }
}
