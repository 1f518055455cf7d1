package dev.molt.internal.tools.build;

import dev.molt.MoltException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** The content of a jar or folder on the class path. The name of a folder inside it ends with a slash. */
record Library(Path location, Map<String, byte[]> entries, Manifest manifest) {
    static Library read(Path location) {
        Map<String, byte[]> entries = new TreeMap<>();
        try {
            if (Files.isDirectory(location)) {
                try (Stream<Path> files = Files.walk(location, FileVisitOption.FOLLOW_LINKS)) {
                    for (Path file : files.filter(Files::isRegularFile).toList()) {
                        entries.put(
                                location.relativize(file).toString().replace(File.separatorChar, '/'),
                                Files.readAllBytes(file));
                    }
                }
                return new Library(location, entries, new Manifest());
            }
            try (JarFile jar = new JarFile(location.toFile(), false)) {
                for (ZipEntry entry : Collections.list(jar.entries())) {
                    entries.put(entry.getName(), jar.getInputStream(entry).readAllBytes());
                }
                return new Library(location, entries, Objects.requireNonNullElseGet(jar.getManifest(), Manifest::new));
            }
        } catch (IOException | UncheckedIOException e) {
            throw new MoltException("The library " + location + " cannot be read: " + e + ". Replace or remove it.", e);
        }
    }

    String name() {
        return String.valueOf(location.getFileName());
    }

    boolean isMultiRelease() {
        return Boolean.parseBoolean(manifest.getMainAttributes().getValue(Attributes.Name.MULTI_RELEASE));
    }

    /**
     * Returns the jars and folders that the manifest's Class-Path lists. Missing ones are skipped, as the JVM skips
     * them.
     */
    List<Path> named() {
        List<Path> found = new ArrayList<>();
        String names =
                Objects.requireNonNullElse(manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH), "");
        for (String name : names.split("\\s+", -1)) {
            try {
                URI address = location.toUri().resolve(name.replace("[", "%5B").replace("]", "%5D"));
                if (!name.isEmpty() && "file".equals(address.getScheme())) {
                    Path path = new File(address).toPath();
                    if (name.endsWith("/") || name.equals(".") ? Files.isDirectory(path) : Files.isRegularFile(path)) {
                        found.add(path);
                    }
                }
            } catch (IllegalArgumentException malformed) {
                throw new MoltException(
                        name() + " names '" + name + "' in its manifest's Class-Path, which is no"
                                + " file's address. Correct or remove that entry.",
                        malformed);
            }
        }
        return found;
    }
}
