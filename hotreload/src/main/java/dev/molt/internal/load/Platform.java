package dev.molt.internal.load;

import dev.molt.internal.compile.BuildType;
import dev.molt.internal.compile.ClassPath;
import dev.molt.internal.guard.Watchdog;
import dev.molt.internal.runtime.StandIns;
import java.lang.invoke.MutableCallSite;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;

/** What all of one project's script loaders share, for as long as the project is open. */
public record Platform(URLClassLoader libraries, BuildType buildType, MutableCallSite checkpoint, StandIns standIns)
        implements AutoCloseable {
    public static Platform of(List<Path> jars, BuildType buildType) {
        URL[] urls = new URL[jars.size()];
        for (int i = 0; i < urls.length; i++) {
            try {
                urls[i] = jars.get(i).toUri().toURL();
            } catch (MalformedURLException e) {
                throw new IllegalStateException(e);
            }
        }
        URLClassLoader libraries = new URLClassLoader("libraries", urls, new SharedClasses());
        return new Platform(libraries, buildType, Watchdog.newCheckpoint(), new StandIns(libraries));
    }

    @Override
    public void close() {
        org.apache.commons.io.IOUtils.closeQuietly(libraries);
    }

    /** The JDK, and of the engine's class path just what scripts share with it. */
    private static final class SharedClasses extends ClassLoader {
        SharedClasses() {
            super("shared", getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (ClassPath.SHARED.stream().noneMatch(name::startsWith)) {
                throw new ClassNotFoundException(name);
            }
            return Platform.class.getClassLoader().loadClass(name);
        }
    }
}
