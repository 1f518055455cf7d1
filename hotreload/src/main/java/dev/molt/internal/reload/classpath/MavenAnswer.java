package dev.molt.internal.reload.classpath;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.FileUtils;

/** The jars that Maven resolves a pom's dependencies to, cached by the pom's content. */
final class MavenAnswer {
    private static final String GOAL = "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:list";
    private static final int PATIENCE_MINUTES = 10;

    /**
     * Matches one line that Maven's {@code dependency:list} writes, such as
     * {@code org.x:lib:jar:1.0:compile:/repo/lib.jar}. It captures the coordinates, the group id, the scope and the
     * jar's path, and ignores any remark after the path.
     */
    private static final Pattern LISTED =
            Pattern.compile("\\s*(([^\\s:]+):\\S+?):(compile|runtime|provided|system|test):(.+\\.jar)(?:[ \\e].*)?");

    /**
     * Matches the coordinates of Jackson and JOML. Scripts get those from the engine, whatever version a library asks
     * for.
     */
    private static final Pattern ENGINES_OWN = Pattern.compile("(com\\.fasterxml\\.jackson\\.core|org\\.joml:joml):.*");

    private final Project project;
    private final Pom pom;
    private final Pom.Use use;
    private final Path cache;

    MavenAnswer(Project project, Pom pom, Pom.Use use) {
        this.project = project;
        this.pom = pom;
        this.use = use;
        cache = project.state().resolve(use == Pom.Use.TESTS ? "test-dependencies" : "dependencies");
    }

    List<Path> jars() {
        return cached().orElseGet(this::askAndStore).stream().map(Path::of).toList();
    }

    /**
     * Returns the cached paths of the jars, or empty if the cache is missing or invalid. Its first line is a hash of
     * the pom, the project's folder and the paths, so editing the pom, moving the project or damaging the file
     * invalidates it.
     */
    private Optional<List<String>> cached() {
        try {
            List<String> lines = Files.readAllLines(cache);
            List<String> jars = lines.stream().skip(1).toList();
            return lines.indexOf(seal(jars)) == 0 && jars.stream().allMatch(jar -> new File(jar).isFile())
                    ? Optional.of(jars)
                    : Optional.empty();
        } catch (IOException none) {
            return Optional.empty();
        }
    }

    private String seal(List<String> jars) {
        return Hashes.of(pom.hash() + project.root() + jars);
    }

    private List<String> askAndStore() {
        try {
            // The scratch folder is inside the project, so that Maven finds the project's .mvn settings.
            Path scratch = Files.createTempDirectory(project.makeFolder(project.state()), "asking");
            try {
                List<String> jars = ask(scratch);
                AtomicFile.write(project, cache, (seal(jars) + "\n" + String.join("\n", jars)).getBytes(UTF_8));
                return jars;
            } finally {
                FileUtils.deleteQuietly(scratch.toFile());
            }
        } catch (IOException e) {
            throw new MoltException(
                    "pom.xml: Maven's answer cannot be kept in .molt/: " + e + ". Check its permissions.", e);
        }
    }

    private List<String> ask(Path scratch) throws IOException {
        Path list = scratch.resolve("list");
        Path output = scratch.resolve("output");
        Path question = pom.question(use, scratch);
        // The paths are relative, because on Windows cmd reads this line and would act on & ^ % in the project's path.
        // Maven takes the output file to be relative to the pom.
        ProcessBuilder maven = new ProcessBuilder(
                        File.separatorChar == '\\' ? "mvn.cmd" : "mvn",
                        "-B",
                        "-q",
                        "-N",
                        "-f",
                        project.root().relativize(question).toString(),
                        GOAL,
                        "-DoutputAbsoluteArtifactFilename=true",
                        "-DoutputEncoding=UTF-8",
                        "-DoutputFile=" + requireNonNull(question.getParent()).relativize(list))
                .directory(project.root().toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        maven.environment().putIfAbsent("JAVA_HOME", System.getProperty("java.home"));
        if (run(maven) != 0) {
            throw new MoltException("pom.xml: Maven says: " + complaint(new String(Files.readAllBytes(output), UTF_8))
                    + ". Fix that, and start Molt again.");
        }
        return Files.readAllLines(list).stream()
                .map(LISTED::matcher)
                .filter(Matcher::matches)
                .filter(line -> !ENGINES_OWN.matcher(line.group(1)).matches())
                .filter(line -> use.takes(line.group(2), line.group(3)))
                .map(line -> line.group(4))
                .toList();
    }

    private static int run(ProcessBuilder maven) throws IOException {
        Process process;
        try {
            process = maven.start();
        } catch (IOException e) {
            throw new MoltException(
                    "pom.xml has dependencies, and 'mvn' was not found. Put Maven 3.8 or newer on the PATH, or put the"
                            + " jars in libs/ instead.",
                    e);
        }
        try {
            process.getOutputStream().close();
            if (process.waitFor(PATIENCE_MINUTES, TimeUnit.MINUTES)) {
                return process.exitValue();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            process.destroy();
        }
        throw new MoltException("pom.xml: Maven did not finish. Run 'mvn compile' in the project to see why.");
    }

    /** Maven's first error, without the headings before it and the general advice after it. */
    private static String complaint(String output) {
        return output.replaceAll("\\e\\[[\\d;]*m", "")
                .lines()
                .map(line -> line.replaceAll("\\[(ERROR|FATAL)]| -> \\[Help \\d+]| @ .*", "")
                        .replaceFirst("\\.?\\s*$", "")
                        .strip())
                .takeWhile(line -> !line.startsWith("To see the full") && !line.startsWith("The build could not read"))
                .filter(line ->
                        line.length() > 1 && !line.startsWith("Some problems were") && !line.startsWith("[WARN"))
                .limit(3)
                .reduce((first, next) -> first + "; " + next)
                .orElse("nothing, but it failed");
    }
}
