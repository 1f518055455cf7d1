package dev.molt.internal.tools.scaffold;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * The engine's classes and sources, as the two jars that an IDE expects. Their entries have a fixed date, so the same
 * engine always gives the same bytes. Of Molt's modules, only engine-core includes its sources.
 */
record EngineJars(byte[] classes, byte[] sources) {
    /** Where the build of engine-core puts its sources. */
    private static final String SOURCES = "META-INF/sources";

    private static final LocalDateTime ANY_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    static EngineJars of(Path jarOrFolder) throws IOException {
        if (Files.isDirectory(jarOrFolder)) {
            return split(jarOrFolder);
        }
        try (FileSystem jar = FileSystems.newFileSystem(jarOrFolder)) {
            return split(jar.getPath("/"));
        }
    }

    private static EngineJars split(Path top) throws IOException {
        Path sources = top.resolve(SOURCES);
        // Leave out the jar's own pom. An IDE would try to fetch its parent, which is in no repository.
        Path ownPom = top.resolve("META-INF/maven");
        return new EngineJars(
                zip(top, file -> !file.startsWith(sources) && !file.startsWith(ownPom)),
                Files.isDirectory(sources) ? zip(sources, file -> true) : new byte[0]);
    }

    private static byte[] zip(Path top, Predicate<Path> wanted) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Stream<Path> files = Files.walk(top);
                ZipOutputStream zip = new ZipOutputStream(bytes)) {
            for (Path file :
                    files.filter(Files::isRegularFile).filter(wanted).sorted().toList()) {
                ZipEntry entry = new ZipEntry(top.relativize(file).toString().replace('\\', '/'));
                entry.setTimeLocal(ANY_TIME);
                zip.putNextEntry(entry);
                Files.copy(file, zip);
            }
        }
        return bytes.toByteArray();
    }
}
