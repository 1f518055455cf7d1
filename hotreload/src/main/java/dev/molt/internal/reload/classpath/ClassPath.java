package dev.molt.internal.reload.classpath;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonNode;
import com.jcraft.jorbis.DspState;
import com.twelvemonkeys.imageio.metadata.Directory;
import com.twelvemonkeys.lang.Validate;
import dev.molt.Component;
import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.bytecode.InternalNames;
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
import org.apache.commons.io.FileUtils;
import org.joml.Vector2f;
import org.jspecify.annotations.Nullable;

/** What scripts see besides each other: the JDK, Molt's API, JOML, Jackson and the project's libraries. */
public final class ClassPath implements AutoCloseable {
    /** The packages that scripts share with the engine. */
    public static final List<String> SHARED = List.of("dev.molt.", "org.joml.", "com.fasterxml.jackson.");

    private interface Checksums {
        long of(String entry) throws IOException;
    }

    private interface Origin {
        @Nullable
        InputStream open(String entry) throws IOException;
    }

    private final Map<String, List<Origin>> originsByPackage = new HashMap<>();
    private final Set<String> packages = new HashSet<>();

    /**
     * For a plain program, the top-level classes that Molt compiles from source. It is null for a game in the engine.
     */
    private final @Nullable Set<String> sourceClasses;

    private volatile Set<String> hidden = Set.of();
    private final Set<String> closedPackages = new HashSet<>();
    private final List<ZipFile> archives = new ArrayList<>();
    private final LibraryCopies copies = new LibraryCopies();
    private final List<Path> libraries = new ArrayList<>();
    private final StringBuilder identity = new StringBuilder(Runtime.version().toString());

    /** Indexes the JDK, the engine and the libraries. A library that cannot be read is reported and left out. */
    public ClassPath(List<Path> wanted, Consumer<String> problems) {
        this(wanted, null, problems);
    }

    /**
     * The class path of a plain program, which has nothing of Molt's. {@code sourceClasses} are the top-level classes
     * that Molt compiles itself, so that building them again does not change the {@link #identity}.
     */
    public static ClassPath ofProgram(List<Path> entries, Set<String> sourceClasses, Consumer<String> problems) {
        return new ClassPath(entries, sourceClasses, problems);
    }

    private ClassPath(List<Path> wanted, @Nullable Set<String> sourceClasses, Consumer<String> problems) {
        this.sourceClasses = sourceClasses;
        for (Module module : ModuleLayer.boot().modules()) {
            for (String name : module.getPackages()) {
                index(name.replace('.', '/'), module::getResourceAsStream);
                if (!module.isExported(name)) {
                    closedPackages.add(name.replace('.', '/'));
                }
            }
        }
        if (sourceClasses == null) {
            engineLocations()
                    .forEach(location ->
                            add(location, entry -> SHARED.stream().anyMatch(entry.replace('/', '.')::startsWith)));
        }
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

    /** Returns the jars in the project's libs folder, sorted by name. */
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

    /**
     * Hides the build's class files for those classes from Molt's compiler. Otherwise code that uses a class would
     * still compile after the class's source was deleted.
     */
    public void hide(Set<String> classNames) {
        hidden = classNames;
    }

    public byte @Nullable [] read(String className) {
        return hidden.contains(className) ? null : readBuilt(className);
    }

    /**
     * Returns the class file from the class path, or null if there is none. Unlike {@link #read}, it also finds the
     * classes that {@link #hide} has hidden from the compiler.
     */
    public byte @Nullable [] readBuilt(String className) {
        for (Origin origin : originsByPackage.getOrDefault(InternalNames.packageOf(className), List.of())) {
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

    /** Adds a package and every package above it. */
    private void addWithParents(String name) {
        String each = name;
        while (!each.isEmpty() && packages.add(each)) {
            each = InternalNames.packageOf(each);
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
            Checksums checksums;
            if (Files.isDirectory(location)) {
                try (Stream<Path> files = Files.walk(location)) {
                    entries = files.map(
                                    file -> location.relativize(file).toString().replace(File.separatorChar, '/'))
                            .collect(Collectors.toSet());
                }
                // A folder's modification time does not change when a class deep inside it does, so its files are
                // stamped one by one.
                entries.stream()
                        .filter(entry -> sourceClasses == null && entry.endsWith(".class") && visible.test(entry))
                        .sorted()
                        .forEach(entry -> identity.append(stamp(location.resolve(entry))));
                // Open a file only if the folder's listing has exactly that name, because a file system that ignores
                // letter case would also find "foo.class" for "Foo.class".
                origin = entry -> entries.contains(entry) ? Files.newInputStream(location.resolve(entry)) : null;
                checksums =
                        entry -> FileUtils.checksumCRC32(location.resolve(entry).toFile());
            } else {
                ZipFile archive = new ZipFile((sourceClasses == null ? copies.of(location) : location).toFile());
                archives.add(archive);
                entries = archive.stream().map(ZipEntry::getName).collect(Collectors.toSet());
                origin = entry ->
                        archive.getEntry(entry) == null ? null : archive.getInputStream(archive.getEntry(entry));
                checksums = entry -> archive.getEntry(entry).getCrc();
            }
            entries.stream()
                    .filter(entry -> entry.endsWith(".class"))
                    .map(InternalNames::packageOf)
                    .distinct()
                    .filter(name -> visible.test(name + "/"))
                    .forEach(name -> index(name, origin));
            identity.append(
                    sourceClasses == null
                            ? stamp(location)
                            : " " + checksumOfOthers(entries, checksums, sourceClasses));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Returns the sum of the checksums of the class files that Molt does not compile from source. Time stamps would not
     * do, as each build writes the program's jar anew.
     */
    private static long checksumOfOthers(Set<String> entries, Checksums checksums, Set<String> sourceClasses)
            throws IOException {
        long sum = 0;
        for (String entry : entries) {
            int nested = entry.indexOf('$');
            if (entry.endsWith(".class")
                    && !sourceClasses.contains(entry.substring(0, nested < 0 ? entry.lastIndexOf('.') : nested))) {
                sum += checksums.of(entry);
            }
        }
        return sum;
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
