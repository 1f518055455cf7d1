package dev.molt.internal.reload.classpath;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.jcraft.jorbis.DspState;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.lang.Validate;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import io.airlift.compress.Decompressor;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** What scripts see besides each other: the JDK, Molt's API, JOML, Jackson and the project's libraries. */
public final class ClassPath implements AutoCloseable {
    /** The packages that scripts share with the engine. */
    public static final List<String> SHARED = List.of("dev.molt.", "org.joml.", "com.fasterxml.jackson.");

    private interface Origin {
        @Nullable
        InputStream open(String entry) throws IOException;
    }

    private final Map<String, List<Origin>> originsByPackage = new HashMap<>();
    private final Set<String> packages = new HashSet<>();
    private final Set<String> closedPackages = new HashSet<>();
    private final List<ZipFile> archives = new ArrayList<>();
    private final LibraryCopies copies = new LibraryCopies();
    private final List<Path> libraries = new ArrayList<>();
    private final StringBuilder identity = new StringBuilder(Runtime.version().toString());

    /** Indexes the JDK, the engine and the libraries. One that cannot be read is reported and left out. */
    public ClassPath(List<Path> wanted, Consumer<String> problems) {
        for (Module module : ModuleLayer.boot().modules()) {
            for (String name : module.getPackages()) {
                index(name.replace('.', '/'), module::getResourceAsStream);
                if (!module.isExported(name)) {
                    closedPackages.add(name.replace('.', '/'));
                }
            }
        }
        engineLocations()
                .forEach(location ->
                        add(location, entry -> SHARED.stream().anyMatch(entry.replace('/', '.')::startsWith)));
        identity.append(stamp(locationOf(ClassPath.class)));
        for (Path library : wanted) {
            try {
                add(library, entry -> true);
                libraries.add(library);
            } catch (UncheckedIOException e) {
                problems.accept(library.getFileName() + " is not a readable jar, and is left out: " + e.getCause()
                        + ". Replace or remove it.");
            }
        }
    }

    /** The jars in the project's libs folder, by name. */
    public static List<Path> librariesOf(Project project) {
        File[] jars = project.root()
                .resolve("libs")
                .toFile()
                .listFiles((folder, name) -> name.endsWith(".jar") && !name.startsWith("."));
        return jars == null
                ? List.of()
                : Arrays.stream(jars).map(File::toPath).sorted().toList();
    }

    /** engine-core and its dependencies: what a shipped game needs. */
    public static List<Path> engineLocations() {
        return Stream.of(
                        Component.class,
                        Vector2f.class,
                        DspState.class,
                        Directory.class,
                        Validate.class,
                        JsonNode.class,
                        JsonParser.class,
                        Decompressor.class,
                        com.fasterxml.jackson.annotation.JsonProperty.class)
                .map(ClassPath::locationOf)
                .distinct()
                .toList();
    }

    /** The jar or folder that a class came from. */
    public static Path locationOf(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<Path> libraries() {
        return libraries;
    }

    /** A text that changes whenever the JDK, Molt or a library does. The compile cache uses it in its keys. */
    public String identity() {
        return identity.toString();
    }

    public boolean hasPackage(String name) {
        return packages.contains(name);
    }

    /**
     * Whether scripts may use the classes of that package. Closed ones, such as Molt's internals, are indexed only
     * because public signatures mention them.
     */
    public boolean isOpen(String packageName) {
        return !closedPackages.contains(packageName) && !packageName.startsWith("dev/molt/internal/");
    }

    public byte @Nullable [] read(String className) {
        for (Origin origin : originsByPackage.getOrDefault(packageOf(className), List.of())) {
            try (InputStream in = origin.open(className + ".class")) {
                if (in != null) {
                    return in.readAllBytes();
                }
            } catch (IOException e) {
                throw new MoltException(className + " cannot be read from the class path: " + e + ". Restart Molt.", e);
            }
        }
        return null;
    }

    public static String packageOf(String internalName) {
        return internalName.substring(0, Math.max(0, internalName.lastIndexOf('/')));
    }

    /** Adds a package and every package above it. */
    private void addWithParents(String name) {
        String each = name;
        while (!each.isEmpty() && packages.add(each)) {
            each = packageOf(each);
        }
    }

    @Override
    public void close() {
        archives.forEach(org.apache.commons.io.IOUtils::closeQuietly);
        copies.close();
    }

    private void add(Path location, Predicate<String> visible) {
        try {
            Set<String> entries;
            Origin origin;
            if (Files.isDirectory(location)) {
                try (Stream<Path> files = Files.walk(location)) {
                    entries = files.map(
                                    file -> location.relativize(file).toString().replace(File.separatorChar, '/'))
                            .collect(Collectors.toSet());
                }
                // A folder's modification time does not change when a class deep inside it does, so its files are
                // stamped one by one.
                entries.stream()
                        .filter(entry -> entry.endsWith(".class") && visible.test(entry))
                        .sorted()
                        .forEach(entry -> identity.append(stamp(location.resolve(entry))));
                // The name is looked up in the listed set, because a disk that ignores letter case would also find
                // "foo" for "Foo".
                origin = entry -> entries.contains(entry) ? Files.newInputStream(location.resolve(entry)) : null;
            } else {
                ZipFile archive = new ZipFile(copies.of(location).toFile());
                archives.add(archive);
                entries = archive.stream().map(ZipEntry::getName).collect(Collectors.toSet());
                origin = entry ->
                        archive.getEntry(entry) == null ? null : archive.getInputStream(archive.getEntry(entry));
            }
            entries.stream()
                    .filter(entry -> entry.endsWith(".class"))
                    .map(ClassPath::packageOf)
                    .distinct()
                    .filter(name -> visible.test(name + "/"))
                    .forEach(name -> index(name, origin));
            identity.append(stamp(location));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void index(String packageName, Origin origin) {
        originsByPackage
                .computeIfAbsent(packageName, unused -> new ArrayList<>(1))
                .add(origin);
        addWithParents(packageName);
    }

    private static String stamp(Path location) {
        File file = location.toFile();
        return " " + file.getName() + " " + file.length() + " " + file.lastModified();
    }
}
