package dev.molt.internal.reload.classpath;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The libraries of a project: the jars in libs/, then the dependencies of its pom.xml. */
public final class ProjectLibraries {
    private ProjectLibraries() {}

    /**
     * Runs Maven only for a pom that has dependencies and no cached answer. If the dependencies cannot be had, they
     * are left out, with a warning.
     */
    public static List<Path> of(Project project, Consumer<String> warnings) {
        return resolve(project, Pom.Use.SCRIPTS, warnings);
    }

    /**
     * The libraries of {@link #of}, plus the dependencies in the test scope. JUnit is left out, as Molt supplies it.
     */
    public static List<Path> forTests(Project project, Consumer<String> warnings) {
        return resolve(project, Pom.Use.TESTS, warnings);
    }

    private static List<Path> resolve(Project project, Pom.Use use, Consumer<String> warnings) {
        List<Path> libraries = new ArrayList<>(ClassPath.librariesOf(project));
        try {
            Pom.of(project)
                    .filter(pom -> pom.mayHaveLibraries(use))
                    .ifPresent(pom -> libraries.addAll(new MavenAnswer(project, pom, use).jars()));
        } catch (MoltException refusal) {
            warnings.accept(refusal.getMessage() + " Until then, its dependencies are left out.");
        }
        return List.copyOf(libraries);
    }

    /** The paths of pom.xml and libs/. */
    public static List<Path> places(Project project) {
        return List.of(Pom.fileOf(project), project.root().resolve("libs"));
    }

    /**
     * A record of pom.xml and the jars in libs/, taken at the start. Libraries are loaded only once, so a later change
     * needs a restart.
     */
    public static final class LibraryStamps {
        private final Project project;
        private final Map<String, String> stamps;

        public LibraryStamps(Project project) {
            this.project = project;
            stamps = stamps();
        }

        public boolean covers(Path file) {
            return places(project).stream().anyMatch(file::startsWith);
        }

        /**
         * Returns a warning that Molt must be restarted for each library jar or pom.xml that has been added, changed or
         * deleted since Molt started.
         */
        public List<String> restartWarnings() {
            Map<String, String> now = stamps();
            return Stream.concat(stamps.keySet().stream(), now.keySet().stream())
                    .distinct()
                    .filter(name -> !Objects.equals(stamps.get(name), now.get(name)))
                    .sorted()
                    .map(name -> name
                            + (!now.containsKey(name) ? " is gone" : stamps.containsKey(name) ? " changed" : " is new")
                            + ". Libraries are read at start, so this needs a restart of Molt: quit, and run again.")
                    .toList();
        }

        private Map<String, String> stamps() {
            Map<String, String> found = new HashMap<>();
            for (Path jar : ClassPath.librariesOf(project)) {
                File file = jar.toFile();
                found.put(project.nameOf(jar), file.length() + " " + file.lastModified());
            }
            Path pom = Pom.fileOf(project);
            try {
                if (Files.exists(pom)) {
                    found.put(project.nameOf(pom), Hashes.of(Files.readAllBytes(pom)));
                }
            } catch (IOException unreadable) {
                found.put(project.nameOf(pom), "unreadable");
            }
            return found;
        }
    }
}
