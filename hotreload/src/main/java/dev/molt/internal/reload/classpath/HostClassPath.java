package dev.molt.internal.reload.classpath;

import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;

/**
 * Finds the jars and folders behind a class loader, as the compiler must list packages and cannot only ask for classes.
 */
public final class HostClassPath {
    private HostClassPath() {}

    public static List<Path> of(ClassLoader loader) {
        Deque<Path> open = new ArrayDeque<>();
        for (String property : List.of("java.class.path", "jdk.module.path")) {
            Pattern.compile(File.pathSeparator)
                    .splitAsStream(System.getProperty(property, ""))
                    .filter(entry -> !entry.isEmpty())
                    .map(Path::of)
                    .forEach(open::add);
        }
        for (ClassLoader each = loader; each != null; each = each.getParent()) {
            for (URL url : each instanceof URLClassLoader listed ? listed.getURLs() : new URL[0]) {
                fileAt(Path.of("").toUri(), url.toString()).ifPresent(open::add);
            }
        }
        Set<Path> found = new LinkedHashSet<>();
        while (!open.isEmpty()) {
            Path entry = open.remove().toAbsolutePath().normalize();
            if (Files.exists(entry) && found.add(entry)) {
                open.addAll(namedInManifest(entry));
            }
        }
        return List.copyOf(found);
    }

    private static List<Path> namedInManifest(Path entry) {
        try (JarFile jar = new JarFile(entry.toFile(), false)) {
            Manifest manifest = jar.getManifest();
            String names =
                    manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
            return names == null
                    ? List.of()
                    : Pattern.compile("\\s+")
                            .splitAsStream(names.strip())
                            .flatMap(name -> fileAt(entry.toUri(), name).stream())
                            .toList();
        } catch (IOException notAJar) {
            return List.of();
        }
    }

    private static Optional<Path> fileAt(URI base, String reference) {
        try {
            URI uri = base.resolve(reference);
            return "file".equals(uri.getScheme()) ? Optional.of(Path.of(uri)) : Optional.empty();
        } catch (IllegalArgumentException malformed) {
            return Optional.empty();
        }
    }
}
