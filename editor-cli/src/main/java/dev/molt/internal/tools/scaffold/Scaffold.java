package dev.molt.internal.tools.scaffold;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.classpath.Pom;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Adds files to a project. Each method returns the paths of the files that it wrote, relative to the project. */
public final class Scaffold {
    private static final List<String> STARTER =
            List.of("molt.json", "scripts/Mover.java", "scenes/main.json", "tests/MoverTest.java");

    private final Project project;
    private final List<String> written = new ArrayList<>();

    private Scaffold(Project project) {
        this.project = project;
    }

    /** Writes a starter project into the folder, which must be new, or hold only hidden files such as .git. */
    public static List<String> newProject(Path folder, Consumer<String> warnings) {
        try {
            requireVacant(folder);
            Scaffold scaffold =
                    new Scaffold(Project.at(Files.isDirectory(folder) ? folder : Files.createDirectories(folder)));
            for (String path : STARTER) {
                scaffold.create(path, Template.fill(path.substring(path.indexOf('/') + 1), Map.of()));
            }
            if (scaffold.has(".gitignore")) {
                warnings.accept(".gitignore is kept as it was. Add .molt/, build/ and target/ to it.");
            } else {
                scaffold.create(".gitignore", Template.fill("gitignore", Map.of()));
            }
            scaffold.addIdeFiles(warnings);
            return scaffold.written;
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(folder, e);
        }
    }

    /** Writes the source file of a new script. {@code fullName} is {@code Name} or {@code some.pkg.Name}. */
    public static List<String> newScript(Project project, String fullName) {
        project.requireContent();
        ScriptName name = ScriptName.parse(fullName);
        name.requireFreeIn(project);
        String heading = name.packageName().isEmpty() ? "" : "package " + name.packageName() + ";\n\n";
        Scaffold scaffold = new Scaffold(project);
        try {
            scaffold.create(
                    name.path(), Template.fill("Script.java", Map.of("heading", heading, "name", name.simple())));
            return scaffold.written;
        } catch (IOException e) {
            throw unwritable(project.root().resolve(name.path()), e);
        }
    }

    /** Writes pom.xml if there is none, and brings its parent in .molt/ up to date. */
    public static List<String> ide(Project project, Consumer<String> warnings) {
        project.requireContent();
        Scaffold scaffold = new Scaffold(project);
        try {
            scaffold.addIdeFiles(warnings);
            return scaffold.written;
        } catch (IOException | UncheckedIOException e) {
            throw unwritable(project.root(), e);
        }
    }

    private void addIdeFiles(Consumer<String> warnings) throws IOException {
        String parent = Template.fill("parent-reference.xml", Map.of()).stripTrailing();
        if (!has("pom.xml")) {
            String name = MavenFiles.artifactId(String.valueOf(project.root().getFileName()));
            create("pom.xml", Template.fill("pom.xml", Map.of("parent", parent, "name", name)));
        } else if (Pom.of(project).filter(Pom::inheritsFromMolt).isEmpty()) {
            warnings.accept("pom.xml is kept as it was, and does not name Molt's parent. For an IDE to find the engine,"
                    + " add this to it:\n" + parent);
        }
        written.add(project.nameOf(new MavenFiles(project).write()) + "/");
    }

    private boolean has(String path) {
        return Files.exists(project.root().resolve(path), LinkOption.NOFOLLOW_LINKS);
    }

    private void create(String path, String text) throws IOException {
        Path file = project.root().resolve(path);
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Files.writeString(file, text, StandardOpenOption.CREATE_NEW);
        written.add(path);
    }

    private static void requireVacant(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.anyMatch(entry -> !entry.getFileName().toString().startsWith("."))) {
                    throw new MoltException(folder.toAbsolutePath().normalize()
                            + " is not empty, and 'molt new' overwrites nothing. Name a new or empty folder.");
                }
            }
        } else if (Files.exists(folder, LinkOption.NOFOLLOW_LINKS)) {
            throw new MoltException(folder + " is a file. Name a new or empty folder.");
        }
    }

    private static MoltException unwritable(Path place, Exception cause) {
        return new MoltException(
                place + " cannot be written: " + cause + ". Check the path and its permissions.", cause);
    }
}
