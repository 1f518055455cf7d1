package dev.molt.internal.tools.build;

import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.reload.source.SourceFile;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Gathers the entries of one jar, and writes them so that the same content always gives the same bytes. */
final class GameJar {
    private static final String MANIFEST = "META-INF/MANIFEST.MF";
    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    /** These describe a library's own jar, and would be wrong of the merged one. */
    private static final Pattern LEFT_OUT = Pattern.compile(
            "(?i)META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]*\\.(SF|RSA|DSA|EC)|maven/.*)|(.*/)?module-info\\.class|.*\\.java");

    private static final Pattern LICENCE =
            Pattern.compile("(?i)(META-INF/)?[^/]*(LICEN[CS]E|NOTICE)[^/]*(?<!\\.class)");

    private final Map<String, byte[]> entries = new TreeMap<>();

    /** The first entry of a name wins, as on a class path. Lists of services are joined. */
    void add(String name, byte[] content) {
        entries.merge(
                name,
                content,
                (first, second) -> name.startsWith("META-INF/services/")
                        ? (new String(first, StandardCharsets.UTF_8) + "\n"
                                        + new String(second, StandardCharsets.UTF_8))
                                .getBytes(StandardCharsets.UTF_8)
                        : first);
    }

    /** Each library's licence files go into a folder of their own, so that none hides another. */
    void addLibrary(Path jar) throws IOException {
        try (ZipFile library = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(library.entries())) {
                String name = entry.getName();
                if (!entry.isDirectory() && !LEFT_OUT.matcher(name).matches()) {
                    try (InputStream in = library.getInputStream(entry)) {
                        add(
                                LICENCE.matcher(name).matches()
                                        ? "META-INF/licenses/" + jar.getFileName() + "/" + SourceFile.fileName(name)
                                        : name,
                                in.readAllBytes());
                    }
                }
            }
        }
    }

    void write(Path file, List<String> manifestLines) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            put(
                    zip,
                    MANIFEST,
                    Stream.concat(Stream.of("Manifest-Version: 1.0"), manifestLines.stream())
                            .collect(Collectors.joining("\r\n", "", "\r\n\r\n"))
                            .getBytes(StandardCharsets.UTF_8));
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                put(zip, entry.getKey(), entry.getValue());
            }
        }
        AtomicFile.write(file, bytes.toByteArray());
    }

    private static void put(ZipOutputStream zip, String name, byte[] content) throws IOException {
        ZipEntry entry = new ZipEntry(name);
        entry.setTimeLocal(FIXED_TIME);
        zip.putNextEntry(entry);
        zip.write(content);
    }
}
