package dev.molt.internal.reload.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.ClassPath;
import dev.molt.internal.reload.classpath.LibraryCopies;
import dev.molt.internal.reload.compile.BuildType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jars in libs/ are read through copies, so they may be replaced while a game runs. */
class ReplacedLibraryTest {
    @TempDir
    Path project;

    @Test
    void aJarThatIsOverwrittenGoesOnGivingWhatItHeldAtTheStart() throws Exception {
        Path jar = Files.createDirectory(project.resolve("libs")).resolve("io.jar");
        Files.copy(ClassPath.locationOf(org.apache.commons.io.IOCase.class), jar);
        Path copy;
        try (ClassPath classPath = new ClassPath(List.of(jar), Assertions::fail);
                Platform platform =
                        Platform.of(Project.at(project), classPath.libraries(), null, BuildType.DEBUG, false)) {
            Files.writeString(jar, "half a download");

            assertThat(classPath.read("org/apache/commons/io/ByteOrderMark")).isNotEmpty();
            Class<?> loaded = platform.libraries().loadClass("org.apache.commons.io.ByteOrderMark");
            assertThat(loaded.getClassLoader()).isSameAs(platform.libraries());
            copy = ClassPath.locationOf(loaded);
        }
        assertThat(copy.getParent()).doesNotExist();
    }

    @Test
    void aJarStillFindsWhatItsClassPathNames() throws IOException {
        jar("libs/more/inside.jar", "inside.txt", "");
        jar("outside.jar", "outside.txt", "");
        List<Path> jars =
                List.of(jar("libs/a.jar", "a.txt", "more/inside.jar"), jar("libs/b.jar", "b.txt", "../outside.jar"));
        try (Platform platform = Platform.of(Project.at(project), jars, null, BuildType.DEBUG, false)) {
            assertThat(platform.libraries().getResource("inside.txt")).isNotNull();
            assertThat(platform.libraries().getResource("outside.txt")).isNotNull();
        }
    }

    @Test
    void theCopiesOfAKilledProcessAreRemovedAndThoseOfALiveOneStay() throws IOException {
        Path leftover = Files.createTempDirectory("molt-libs-" + Integer.MAX_VALUE + "-");
        Path jar = jar("libs/a.jar", "a.txt", "");
        try (LibraryCopies first = new LibraryCopies();
                LibraryCopies second = new LibraryCopies()) {
            assertThat(List.of(first.of(jar), second.of(jar)))
                    .doesNotContain(jar)
                    .allMatch(Files::exists);
        }
        assertThat(leftover).doesNotExist();
    }

    private Path jar(String name, String entry, String classPath) throws IOException {
        Path file = project.resolve(name);
        Files.createDirectories(file.getParent());
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
        try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(file), manifest)) {
            out.putNextEntry(new ZipEntry(entry));
        }
        return file;
    }
}
