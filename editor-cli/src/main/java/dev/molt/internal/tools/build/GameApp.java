package dev.molt.internal.tools.build;

import dev.molt.MoltException;
import dev.molt.internal.core.display.FirstThread;
import dev.molt.internal.core.project.WindowOptions;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.io.file.StandardDeleteOption;

/**
 * Packages a game as a folder with its jar, a launcher and a trimmed Java runtime. It runs jdeps, jlink and jpackage.
 */
final class GameApp {
    private static final String JAR = "game.jar";

    /**
     * Modules to include in the game's Java runtime although jdeps does not report them, as they are loaded as services
     * or by reflection. Some exist only on certain systems or Java versions, so no JDK has them all.
     */
    private static final List<String> UNSEEN_MODULES = List.of(
            "java.logging",
            "java.management",
            "java.naming",
            "java.sql",
            "java.xml",
            "jdk.accessibility",
            "jdk.charsets",
            "jdk.crypto.cryptoki",
            "jdk.crypto.ec",
            "jdk.crypto.mscapi",
            "jdk.localedata",
            "jdk.management",
            "jdk.naming.dns",
            "jdk.net",
            "jdk.random",
            "jdk.security.auth",
            "jdk.unsupported",
            "jdk.zipfs");

    private final Path jdk;

    /** Throws a {@code MoltException} if the JDK lacks jdeps, jlink or jpackage. */
    GameApp(Path jdk) {
        this.jdk = jdk;
        List<String> missing = Stream.of("jdeps", "jlink", "jpackage")
                .filter(name -> !Files.isExecutable(tool(name)))
                .toList();
        if (!missing.isEmpty()) {
            throw new MoltException("--app needs " + String.join(", ", missing) + ", which " + jdk
                    + " lacks. Set JAVA_HOME to a full JDK.");
        }
    }

    /**
     * Writes the game's folder inside {@code parent}, and returns it. An earlier build is replaced only once the new
     * one is complete.
     */
    Path write(GameJar jar, String name, WindowOptions window, Path parent) throws IOException {
        Path work = Files.createTempDirectory(Files.createDirectories(parent), ".work");
        try {
            jar.write(work.resolve("input").resolve(JAR));
            run(
                    work,
                    "jlink",
                    List.of(
                            "--add-modules",
                            modules(work),
                            "--output",
                            "runtime",
                            "--strip-native-commands",
                            "--strip-java-debug-attributes",
                            "--no-man-pages",
                            "--no-header-files"));
            run(work, "jpackage", packageArguments(name, window, System.getProperty("os.name")));
            Path made;
            // macOS adds .app to the name.
            try (Stream<Path> files = Files.list(work.resolve("made"))) {
                made = files.findFirst().orElseThrow();
            }
            return replace(parent.resolve(made.getFileName()), made);
        } finally {
            PathUtils.deleteDirectory(work, StandardDeleteOption.OVERRIDE_READ_ONLY);
        }
    }

    /**
     * Moves the newly built folder {@code made} to {@code app}, and returns {@code app}. A folder cannot be replaced in
     * one step, so an earlier build is first renamed, and gets its name back if the new one cannot be moved in. Until
     * then it stays outside the temporary work folder, which is deleted even after a failure.
     */
    static Path replace(Path app, Path made) throws IOException {
        if (!Files.exists(app, LinkOption.NOFOLLOW_LINKS)) {
            return Files.move(made, app);
        }
        Path earlier = app.resolveSibling(app.getFileName() + ".earlier-" + System.currentTimeMillis());
        Files.move(app, earlier);
        try {
            Files.move(made, app);
        } catch (IOException failure) {
            try {
                Files.move(earlier, app);
            } catch (IOException again) {
                throw new MoltException(
                        "The new app cannot be moved to " + app + ": " + failure + ". The earlier app is now " + earlier
                                + ". Rename it to use it.",
                        again);
            }
            throw failure;
        }
        // Move the earlier build into the temporary work folder, which the caller deletes.
        Files.move(earlier, made);
        return app;
    }

    static List<String> packageArguments(String name, WindowOptions window, String system) {
        List<String> arguments = new ArrayList<>(List.of("--type", "app-image", "--name", AppNames.fileName(name)));
        arguments.addAll(List.of("--input", "input", "--main-jar", JAR, "--runtime-image", "runtime"));
        arguments.addAll(List.of("--dest", "made", "--java-options", javaOptions()));
        // Only on macOS does jpackage accept --mac-package-identifier. Without it, the identifier would be the main
        // class's name, which is the same in every game.
        if (system.startsWith("Mac")) {
            arguments.addAll(List.of("--mac-package-identifier", AppNames.bundleId(name)));
            if (!window.software()) {
                FirstThread.FLAGS.forEach(flag -> arguments.addAll(List.of("--java-options", flag)));
            }
        }
        return arguments;
    }

    private String modules(Path work) throws IOException {
        String printed = run(
                work,
                "jdeps",
                List.of(
                        "--print-module-deps",
                        "--ignore-missing-deps",
                        "--multi-release",
                        String.valueOf(Runtime.version().feature()),
                        "input/" + JAR));
        // jdeps may print warnings along with the module names, so only the names of existing modules are kept.
        ModuleFinder present = ModuleFinder.ofSystem();
        return Stream.concat(Pattern.compile("[,\\s]+").splitAsStream(printed), UNSEEN_MODULES.stream())
                .filter(module -> present.find(module).isPresent())
                .distinct()
                .collect(Collectors.joining(","));
    }

    /**
     * Returns the launcher's JVM options. The launcher does not use {@code -jar}, so the JVM ignores manifest entries
     * such as {@code Enable-Native-Access}, and needs options in their place.
     */
    private static String javaOptions() {
        int version = Runtime.version().feature();
        return "-Dfile.encoding=UTF-8"
                + (version >= 22 ? " --enable-native-access=ALL-UNNAMED" : "")
                + (version >= 26 ? " --enable-final-field-mutation=ALL-UNNAMED" : "");
    }

    private String run(Path work, String name, List<String> arguments) throws IOException {
        Process process = new ProcessBuilder(Stream.concat(Stream.of(tool(name).toString()), arguments.stream())
                        .toList())
                .directory(work.toFile())
                .redirectErrorStream(true)
                .start();
        String printed = new String(process.getInputStream().readAllBytes(), Charset.defaultCharset()).strip();
        if (process.onExit().join().exitValue() != 0) {
            // From Java 24 on, jlink may work without a jmods folder, so a missing one is mentioned only after a
            // failure.
            throw new MoltException(name + " failed: " + printed + "\n"
                    + (name.equals("jlink") && !Files.isDirectory(jdk.resolve("jmods"))
                            ? jdk
                                    + " has no jmods folder. Install that JDK's jmods package, or set JAVA_HOME to a full JDK."
                            : "Fix what it names, or set JAVA_HOME to another JDK."));
        }
        return printed;
    }

    private Path tool(String name) {
        return jdk.resolve("bin").resolve(File.separatorChar == '\\' ? name + ".exe" : name);
    }
}
