package dev.molt.internal.reload.load;

import dev.molt.internal.core.chance.ScriptChance;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.LibraryCopies;
import dev.molt.internal.reload.rewrite.LibraryRewriter;
import dev.molt.internal.reload.runtime.LibraryHost;
import dev.molt.internal.reload.runtime.ScriptFinder;
import java.io.IOException;
import java.io.InputStream;
import java.net.JarURLConnection;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.URLConnection;
import java.security.CodeSource;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Defines the classes of a project's libraries, and lets them find the current scripts and their resources by name. */
public final class LibraryLoader extends URLClassLoader implements ScriptFinder, LibraryHost {
    static {
        registerAsParallelCapable();
    }

    private final Project project;
    private final LibraryCopies copies;
    private final ClassesByName scripts;

    /**
     * The names of the script classes that were loaded through this loader. The JVM may have cached any of them here.
     */
    private final Set<String> handedOut = ConcurrentHashMap.newKeySet();

    private final Set<String> warnedOf = ConcurrentHashMap.newKeySet();
    private final Set<String> withoutInitializer = ConcurrentHashMap.newKeySet();
    private final List<Consumer<Class<?>>> initializationListeners;
    private volatile ContextLoader context;

    LibraryLoader(
            Project project,
            URL[] jars,
            LibraryCopies copies,
            ClassLoader parent,
            ClassesByName scripts,
            List<Consumer<Class<?>>> initializationListeners) {
        super("libraries", jars, parent);
        this.project = project;
        this.copies = copies;
        this.scripts = scripts;
        this.initializationListeners = initializationListeners;
        context = new ContextLoader(this);
    }

    /** The context class loader for a thread that runs scripts. */
    public ClassLoader context() {
        return context;
    }

    /**
     * Returns the script classes that the JVM has cached for this loader, because a library looked them up by name.
     * Such a look-up goes on finding the cached class even after a swap has replaced it.
     */
    public List<Class<?>> boundClasses() {
        return handedOut.stream()
                .sorted()
                .<Class<?>>flatMap(name -> Stream.ofNullable(findLoadedClass(name)))
                .toList();
    }

    /**
     * Returns a warning for each swapped class whose old version the JVM has cached for this loader, so that libraries
     * still find it. Each class is reported only once.
     */
    public List<String> newWarnings() {
        return boundClasses().stream()
                .filter(bound -> scripts.isOutdated(bound) && warnedOf.add(bound.getName()))
                .map(bound -> SourceFacts.placeOf(bound, "") + ": a library has looked up " + bound.getName()
                        + " in a way that the JVM remembers, and will go on finding the old class."
                        + " Give the library the class or the thread's context class loader, or start Molt again.")
                .toList();
    }

    @Override
    public @Nullable ClassLoader loaderOfScript(String name) {
        return scripts.loaderOf(name, null);
    }

    /** The scripts' resources come before the libraries', as in the built jar. */
    @Override
    public @Nullable URL findResource(String name) {
        Optional<URL> own = scriptResource(name);
        return own.isPresent() ? own.get() : super.findResource(name);
    }

    @Override
    public Enumeration<URL> findResources(String name) throws IOException {
        List<URL> found = Collections.list(super.findResources(name));
        scriptResource(name).ifPresent(own -> found.add(0, own));
        return Collections.enumeration(found);
    }

    private Optional<URL> scriptResource(String name) {
        // Every library class is looked up through here, so rule out class files before listing the sources.
        return ScriptResources.mayHave(name)
                ? new ScriptResources(project, scripts.sources()).find(name).map(Platform::urlOf)
                : Optional.empty();
    }

    @Override
    public void initialized(Class<?> type) {
        initializationListeners.forEach(listener -> listener.accept(type));
    }

    @Override
    public void close() throws IOException {
        try (copies) {
            super.close();
        }
    }

    /**
     * Whether a library's class has no static initializer. Molt learns that a class is initialized from a call that it
     * adds to the static initializer, so the initialization listeners never hear of a class without one.
     */
    public boolean hasNoInitializer(Class<?> type) {
        return withoutInitializer.contains(type.getName());
    }

    /** Gives the threads a fresh context loader if the JVM has cached a replaced class for their current one. */
    void renewContext() {
        ContextLoader old = context;
        if (old.boundClasses().anyMatch(scripts::isOutdated)) {
            context = new ContextLoader(this);
            Thread.getAllStackTraces().keySet().stream()
                    .filter(thread -> thread.getContextClassLoader() == old)
                    .forEach(thread -> thread.setContextClassLoader(context));
        }
    }

    /** Loads a class of the libraries, the engine or the JDK. For a script's class, it throws. */
    public Class<?> loadOtherThanScript(String name) throws ClassNotFoundException {
        Class<?> type = super.loadClass(name, false);
        if (handedOut.contains(name) && ScriptLoader.of(type) != null) {
            throw new ClassNotFoundException(name);
        }
        return type;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        try {
            return loadOtherThanScript(name);
        } catch (ClassNotFoundException notALibrarys) {
            ClassLoader own = loaderOfScript(name);
            if (own == null) {
                throw notALibrarys;
            }
            handedOut.add(name);
            return own.loadClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        URL url = findResource(name.replace('.', '/') + ".class");
        if (url == null) {
            throw new ClassNotFoundException(name);
        }
        try {
            URLConnection connection = url.openConnection();
            // A cached jar would stay open after the project is closed.
            connection.setUseCaches(false);
            try (InputStream in = connection.getInputStream()) {
                byte[] bytes = in.readAllBytes();
                if (!LibraryRewriter.mayHaveInitializer(bytes)) {
                    withoutInitializer.add(name);
                }
                byte[] rewritten = LibraryRewriter.rewrite(bytes);
                Class<?> type = rewritten != null && connection instanceof JarURLConnection jar
                        ? define(name, rewritten, jar)
                        : super.findClass(name);
                ScriptChance.hashByName(type);
                return type;
            }
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }

    /**
     * Defines a rewritten library class with the package, location and signers that it would have had unchanged. The
     * JVM refuses a package whose classes have different signers.
     */
    private Class<?> define(String name, byte[] bytes, JarURLConnection jar) throws IOException {
        String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        Manifest manifest = jar.getManifest();
        if (manifest != null && !packageName.isEmpty() && getDefinedPackage(packageName) == null) {
            try {
                definePackage(packageName, manifest, jar.getJarFileURL());
            } catch (IllegalArgumentException definedMeanwhile) {
                // Another thread has just defined the package, so there is nothing left to do.
            }
        }
        CodeSource source =
                new CodeSource(jar.getJarFileURL(), jar.getJarEntry().getCodeSigners());
        return defineClass(name, bytes, 0, bytes.length, source);
    }
}
