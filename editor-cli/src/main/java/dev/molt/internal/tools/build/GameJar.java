package dev.molt.internal.tools.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.molt.MoltException;
import dev.molt.internal.core.project.AtomicFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Gathers the entries of one jar, and writes them so that the same content always gives the same bytes. */
final class GameJar {
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private record Entry(String origin, byte[] content) {}

    private final Map<String, Entry> entries = new TreeMap<>();
    private final Manifest manifest = new Manifest();

    /**
     * Maps an entry's name to the libraries whose file was dropped, because it differs from the first file of that name
     * and cannot be merged with it.
     */
    private final Map<String, List<String>> hidden = new TreeMap<>();

    GameJar() {
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    }

    Manifest manifest() {
        return manifest;
    }

    boolean has(String name) {
        return entries.containsKey(name);
    }

    /** Whether the jar has any entry in that folder, whose name must end with a slash. */
    boolean hasFolder(String folder) {
        return entries.keySet().stream().anyMatch(name -> name.startsWith(folder));
    }

    /** Adds a file of the project's own. */
    void add(String name, byte[] content) {
        add("the project", name, content);
    }

    /**
     * Adds a file from {@code origin}. Of two classes with one name, the first is kept, as on a class path. Other files
     * that differ are merged if possible, and otherwise noted for {@link #reportHiddenFiles}.
     */
    void add(String origin, String name, byte[] content) {
        Entry first = entries.putIfAbsent(name, new Entry(origin, content));
        if (first != null && !name.endsWith(".class") && !Arrays.equals(first.content, content)) {
            JoinedResources.join(name, first.content, content)
                    .ifPresentOrElse(
                            joined -> entries.put(name, new Entry(first.origin, joined)),
                            () -> hidden.computeIfAbsent(name, unused -> new ArrayList<>())
                                    .add(origin));
        }
    }

    /**
     * Warns of each file that was dropped for another of the same name. It throws instead if the game seems to read all
     * files of that name, for example through {@code getResources}.
     */
    void reportHiddenFiles(Consumer<String> warnings) {
        hidden.forEach((name, origins) -> {
            String first = Objects.requireNonNull(entries.get(name)).origin;
            String problem = name + " differs between " + first + " and " + String.join(" and ", origins)
                    + ", and a jar holds one file of a name.";
            if (JoinedResources.isReadTogether(name)
                    || entries.entrySet().stream()
                            .anyMatch(entry ->
                                    entry.getKey().endsWith(".class") && readsEvery(name, entry.getValue().content))) {
                throw new MoltException(problem + " The game reads all of them. Remove one of those libraries,"
                        + " or merge them into one jar in libs/.");
            }
            warnings.accept(problem + " That of " + first
                    + " is kept. If the game needs another, remove or merge the libraries.");
        });
    }

    private static boolean readsEvery(String name, byte[] classFile) {
        String text = new String(classFile, ISO_8859_1);
        return text.contains(name) && (text.contains("getResources") || text.contains("getSystemResources"));
    }

    void write(Path file) throws IOException {
        // Add an entry for each folder. Without one, getResource cannot find a folder in a jar.
        Set<String> names = new TreeSet<>(entries.keySet());
        for (String name : entries.keySet()) {
            for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
                names.add(name.substring(0, slash + 1));
            }
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            begin(zip, JarFile.MANIFEST_NAME);
            manifest.write(zip);
            for (String name : names) {
                begin(zip, name);
                Entry entry = entries.get(name);
                if (entry != null) {
                    zip.write(entry.content);
                }
            }
        }
        AtomicFile.write(file, bytes.toByteArray());
    }

    private static void begin(ZipOutputStream zip, String name) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(FIXED_TIME);
        zip.putNextEntry(entry);
    }
}
