package dev.molt.internal.core.shipped;

import dev.molt.MoltException;
import dev.molt.internal.core.audio.Device;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.ScriptOrigin;
import dev.molt.internal.core.script.ShippedClasses;
import dev.molt.internal.core.session.FixedScripts;
import dev.molt.internal.core.session.OpenEngines;
import dev.molt.internal.core.session.Session;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystemNotFoundException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Opens, for a host, the game that {@code molt build --library} wrote. */
public final class ShippedEngine {
    /**
     * The name of the generated class that lists the scripts. It is in the default package, because no other package
     * can refer to scripts in the default package.
     */
    public static final String SCRIPT_LIST = "ActorList";

    /**
     * The folder in a built jar that holds one marker file for each game. Several files there show that the jars of
     * several games were merged into one.
     */
    public static final String GAMES = "META-INF/molt/games";

    private ShippedEngine() {}

    /**
     * Opens the built game that the thread's context class loader has, and returns a stopped session with its first
     * scene open. Throws if the loader has no game, or several.
     */
    public static Session open(List<Object> hostObjects) {
        ClassLoader loader = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), ShippedEngine.class.getClassLoader());
        Session session;
        try {
            Path top = topFolderOf(find(loader));
            requireOneGame(top);
            ShippedClasses.include(Files.readAllLines(top.resolve(ScriptOrigin.CLASS_LIST)));
            Log log = new Log();
            log.listen(System.err::println);
            session = new Session(ShippedGame.newWorld(top, scripts(loader), log, Settings::withNewSeedUnlessGiven));
        } catch (IOException e) {
            throw new MoltException("The built game cannot be read: " + e + ". Keep every file of its jar.", e);
        }
        try {
            OpenEngines.add(session);
            session.world().context().setHostObjects(hostObjects);
            session.world().audio().soundThrough(new Device());
            session.openFirstScene();
            return session;
        } catch (RuntimeException refusal) {
            session.close();
            throw refusal;
        }
    }

    private static URL find(ClassLoader loader) throws IOException {
        // Key the results by their jar or folder. A loader and its parent may both have the same jar, which must count
        // as one game.
        Map<String, URL> found = new TreeMap<>();
        for (URL list : Collections.list(loader.getResources(ScriptOrigin.CLASS_LIST))) {
            found.put(list.toString().replace(ScriptOrigin.CLASS_LIST, "").replaceAll("^jar:|!/$", ""), list);
        }
        if (found.isEmpty()) {
            throw new MoltException("There is no built game on the class path. Run 'molt build --library',"
                    + " and put the jar that it writes on the class path.");
        } else if (found.size() > 1) {
            throw severalGames(found.keySet());
        }
        return found.values().iterator().next();
    }

    /**
     * Returns the root of the jar or folder that holds the game, given the URL of its {@link ScriptOrigin#CLASS_LIST}.
     * A jar stays open until its engine is garbage-collected.
     */
    private static Path topFolderOf(URL classList) throws IOException {
        try {
            Path file = classList.openConnection() instanceof JarURLConnection jar
                    ? FileSystems.newFileSystem(Path.of(jar.getJarFileURL().toURI()))
                            .getPath("/" + jar.getEntryName())
                    : Path.of(classList.toURI());
            return file.resolve("../../..").normalize();
        } catch (URISyntaxException | IllegalArgumentException | FileSystemNotFoundException e) {
            throw new MoltException(
                    "The built game at " + classList + " cannot be opened. Put it in a plain jar or folder.", e);
        } catch (ProviderNotFoundException e) {
            throw new MoltException("This Java runtime cannot open the game's jar. Add the module jdk.zipfs.", e);
        }
    }

    private static void requireOneGame(Path top) throws IOException {
        try (Stream<Path> files = Files.list(top.resolve(GAMES))) {
            List<String> names = files.map(file -> String.valueOf(file.getFileName()))
                    .sorted()
                    .toList();
            if (names.size() > 1) {
                throw severalGames(names);
            }
        }
    }

    private static MoltException severalGames(Collection<String> names) {
        return new MoltException("The class path has " + names.size() + " built games: " + String.join(", ", names)
                + ". Keep only one.");
    }

    private static FixedScripts scripts(ClassLoader loader) {
        try {
            return Class.forName(SCRIPT_LIST, true, loader)
                    .asSubclass(FixedScripts.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError | ClassCastException e) {
            throw new MoltException(
                    "The built game's scripts cannot be loaded: " + Objects.requireNonNullElse(e.getCause(), e)
                            + ". Put the project's libraries on the class path, keep every class of the game's jar,"
                            + " and use the engine-core of the Molt that built it.",
                    e);
        }
    }
}
