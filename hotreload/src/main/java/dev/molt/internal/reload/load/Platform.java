package dev.molt.internal.reload.load;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.classpath.LibraryCopies;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.guard.Watchdog;
import dev.molt.internal.reload.runtime.CallbackClasses;
import dev.molt.internal.reload.runtime.VirtualCalls;
import dev.molt.internal.reload.runtime.WeakList;
import java.io.IOException;
import java.lang.invoke.MutableCallSite;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.security.CodeSigner;
import java.security.CodeSource;
import java.security.ProtectionDomain;
import java.util.Enumeration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What all of one project's script loaders share, for as long as the project is open.
 *
 * @param scriptDomain the protection domain of script classes, with scripts/ as its code source. It names no loader,
 *     because a thread that a script starts inherits the domain, and would keep that loader in memory
 * @param initializationListeners are called for each script or library class whose static initializer has finished, on
 *     the thread that ran it
 * @param grows whether classes are loaded with the spare members that patches need
 * @param movedMembers the name and descriptor of each member that a patch has ever added, removed or moved, in any
 *     class
 * @param loaders the script loaders of every generation that is still in memory
 * @param application defines the classes of a program that has its own {@code main}; null in the engine, where each
 *     script loader defines its own classes
 * @param unfinishedClasses how many static initializers have begun and not finished, in any generation
 */
public record Platform(
        LibraryLoader libraries,
        ProtectionDomain scriptDomain,
        ClassesByName classesByName,
        BuildType buildType,
        boolean grows,
        VirtualCalls virtualCalls,
        Set<String> movedMembers,
        WeakList<ScriptLoader> loaders,
        MutableCallSite checkpoint,
        Class<?> checkpointClass,
        CallbackClasses callbackClasses,
        AtomicInteger unfinishedClasses,
        List<Consumer<Class<?>>> initializationListeners,
        @Nullable ApplicationClasses application)
        implements AutoCloseable {
    /** Creates the platform. {@code host} is a host's loader, whose classes the scripts can then use, or null. */
    public static Platform of(
            Project project, List<Path> jars, @Nullable ClassLoader host, BuildType buildType, boolean grows) {
        return of(project, jars, host, buildType, grows, null);
    }

    /** Creates the platform of a program that has its own {@code main}. Its libraries are those of its class path. */
    public static Platform ofPlain(Project project, ApplicationClasses application) {
        return of(project, List.of(), ClassLoader.getSystemClassLoader(), BuildType.PLAIN, true, application);
    }

    private static Platform of(
            Project project,
            List<Path> jars,
            @Nullable ClassLoader host,
            BuildType buildType,
            boolean grows,
            @Nullable ApplicationClasses application) {
        ClassesByName classesByName = new ClassesByName();
        List<Consumer<Class<?>>> initializationListeners = new CopyOnWriteArrayList<>();
        LibraryCopies copies = new LibraryCopies();
        LibraryLoader libraries = new LibraryLoader(
                project,
                urlsOf(jars.stream().map(copies::of).toList()),
                copies,
                host == null ? new SharedClasses(ClassPath.SHARED) : host,
                classesByName,
                initializationListeners);
        if (host != null && application == null) {
            HostLookUps.add(libraries);
        }
        MutableCallSite checkpoint = Watchdog.newCheckpoint();
        return new Platform(
                libraries,
                new ProtectionDomain(new CodeSource(urlOf(project.scripts()), (CodeSigner[]) null), null),
                classesByName,
                buildType,
                grows,
                new VirtualCalls(),
                ConcurrentHashMap.newKeySet(),
                new WeakList<>(),
                checkpoint,
                CheckpointLoader.copyFor(checkpoint),
                new CallbackClasses(libraries),
                new AtomicInteger(),
                initializationListeners,
                application);
    }

    /** Whether the classes are those of a program that has its own {@code main}, and so cannot be swapped. */
    public boolean isPlain() {
        return application != null;
    }

    public boolean hasAssertions(String className) {
        return isPlain() ? ApplicationClasses.hasAssertions(className) : buildType == BuildType.DEBUG;
    }

    /** Invalidates all cached facts about the members of the classes with those names, in every generation. */
    public void forgetShapes(Set<String> classNames) {
        virtualCalls.reset();
        loaders.snapshot().forEach(loader -> loader.forgetShapesOf(classNames));
    }

    /**
     * Creates a class loader for those jars and folders. It hides Molt's own class path, except for the packages that
     * scripts may use and those in {@code morePackages}.
     */
    public static URLClassLoader isolated(String name, List<Path> locations, List<String> morePackages) {
        return new URLClassLoader(
                name,
                urlsOf(locations),
                new SharedClasses(Stream.concat(ClassPath.SHARED.stream(), morePackages.stream())
                        .toList()));
    }

    private static URL[] urlsOf(List<Path> locations) {
        return locations.stream().map(Platform::urlOf).toArray(URL[]::new);
    }

    static URL urlOf(Path location) {
        try {
            return location.toUri().toURL();
        } catch (MalformedURLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        HostLookUps.remove(libraries);
        org.apache.commons.io.IOUtils.closeQuietly(libraries);
    }

    /** A parent loader that offers the JDK and the given packages of the engine, and hides the rest of Molt. */
    private static final class SharedClasses extends ClassLoader {
        private final List<String> packages;

        SharedClasses(List<String> packages) {
            // ServiceLoader finds a module's providers only through the parents, and some JDK modules belong to the
            // system loader.
            // No class or resource is taken from that parent.
            super("shared", getSystemClassLoader());
            this.packages = packages;
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            boolean shared = packages.stream().anyMatch(name::startsWith);
            return (shared ? Platform.class.getClassLoader() : getPlatformClassLoader()).loadClass(name);
        }

        @Override
        public @Nullable URL getResource(String name) {
            return getPlatformClassLoader().getResource(name);
        }

        @Override
        public Enumeration<URL> getResources(String name) throws IOException {
            return getPlatformClassLoader().getResources(name);
        }
    }
}
