package dev.molt.internal.tools.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.cfg.PackageVersion;
import com.jcraft.jorbis.DspState;
import com.twelvemonkeys.imageio.metadata.Directory;
import dev.molt.Component;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.testing.TestCoroutines;
import io.airlift.compress.Decompressor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.joml.Vector2f;
import org.objectweb.asm.commons.AnalyzerAdapter;

/**
 * Writes the folder .molt/maven, which has the parent of the project's pom, and a file repository with the engine and
 * the jars of libs/. Maven caches each version for ever, so each version here is a hash of the content.
 */
final class MavenFiles {
    private static final int HASH_DIGITS = 12;

    private final Project project;
    private final Path folder;
    private final Set<Path> versions = new HashSet<>();

    MavenFiles(Project project) {
        this.project = project;
        folder = project.state().resolve("maven");
    }

    /** Turns a name into a valid Maven artifact id. For example, "My Café" becomes "My-Cafe". */
    static String artifactId(String name) {
        String id = Normalizer.normalize(name, Normalizer.Form.NFD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^\\w.]+", "-")
                .replaceAll("^[-.]+|[-.]+$", "");
        return id.isEmpty() ? "game" : id;
    }

    /** Writes the parent pom and the repository, and returns their folder. */
    Path write() throws IOException {
        EngineJars engine = EngineJars.of(ClassPath.locationOf(Component.class));
        String version =
                publish("molt-engine-core", Map.of(".jar", engine.classes(), "-sources.jar", engine.sources()));
        byte[] hotreload =
                EngineJars.of(ClassPath.locationOf(TestCoroutines.class)).classes();
        StringBuilder libraries = new StringBuilder();
        Set<String> names = new HashSet<>();
        for (Path jar : ClassPath.librariesOf(project)) {
            String name = "libs-" + artifactId(jar.getFileName().toString().replaceFirst("\\.jar$", ""));
            while (!names.add(name)) {
                name += "_";
            }
            String published = publish(name, Map.of(".jar", Files.readAllBytes(jar)));
            libraries.append(Template.fill("library.xml", Map.of("name", name, "version", published)));
        }
        String parent = Template.fill(
                "parent.xml",
                Map.of(
                        "java", String.valueOf(Runtime.version().feature()),
                        "engine", version,
                        "hotreload", publish("molt-hotreload", Map.of(".jar", hotreload)),
                        "asm", versionOf("asm-commons", AnalyzerAdapter.class),
                        "aircompressor", versionOf("aircompressor", Decompressor.class),
                        "jackson", PackageVersion.VERSION.toString(),
                        "joml", versionOf("joml", Vector2f.class),
                        "jorbis", versionOf("jorbis", DspState.class),
                        "twelvemonkeys", versionOf("imageio-metadata", Directory.class),
                        "libraries", libraries.toString()));
        AtomicFile.write(folder.resolve("pom.xml"), parent.getBytes(UTF_8));
        dropOldVersions();
        return folder;
    }

    private static String versionOf(String library, Class<?> member) {
        return ClassPath.locationOf(member).getFileName().toString().replaceAll("^.*" + library + "-|\\.jar$", "");
    }

    /**
     * Adds an artifact to the file repository, and returns its version. {@code files} is keyed by suffix, such as
     * {@code -sources.jar}.
     */
    private String publish(String name, Map<String, byte[]> files) throws IOException {
        String version = "0-"
                + Hashes.of(files.values().stream()
                                .map(Hashes::of)
                                .sorted()
                                .toList()
                                .toString())
                        .substring(0, HASH_DIGITS);
        Path home = group().resolve(name).resolve(version);
        versions.add(home);
        String stem = name + "-" + version;
        String pom = Template.fill("artifact.xml", Map.of("name", name, "version", version));
        writeWithChecksum(home.resolve(stem + ".pom"), pom.getBytes(UTF_8));
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            writeWithChecksum(home.resolve(stem + file.getKey()), file.getValue());
        }
        return version;
    }

    private Path group() {
        return folder.resolve("repository/dev/molt");
    }

    private void dropOldVersions() throws IOException {
        try (Stream<Path> found = Files.find(group(), 2, (path, about) -> about.isDirectory())) {
            for (Path each : found.toList()) {
                if (Files.exists(each) && versions.stream().noneMatch(version -> version.startsWith(each))) {
                    PathUtils.deleteDirectory(each);
                }
            }
        }
    }

    /** Writes the file and a .sha1 file beside it, because Maven warns of a file that has no checksum. */
    private static void writeWithChecksum(Path file, byte[] content) throws IOException {
        try {
            String sum =
                    HexFormat.of().formatHex(MessageDigest.getInstance("SHA-1").digest(content));
            AtomicFile.write(file, content);
            AtomicFile.write(file.resolveSibling(file.getFileName() + ".sha1"), sum.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-1", e);
        }
    }
}
