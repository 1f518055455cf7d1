package dev.molt.internal.reload.agent;

import dev.molt.internal.reload.watch.TreeScan;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** Finds the source folders of a Maven, Gradle or IDE project, and of its modules. */
public final class SourceRoots {
    private static final int DEEPEST_MODULE = 4;
    private static final Set<String> NOT_MODULES =
            Set.of("src", "build", "buildSrc", "target", "out", "bin", "node_modules");

    /**
     * The folders under {@code src/main} that are watched. Molt compiles only Java. It watches the others so that it
     * can tell the user that an edit there needs a new build.
     */
    private static final List<String> LANGUAGES = List.of("java", "kotlin", "groovy", "scala");

    private SourceRoots() {}

    /**
     * Returns the source folders of the project and its modules. For each, those are {@code src/main/java} and its
     * siblings such as {@code src/main/kotlin}, or else {@code src} itself if that has Java files.
     */
    public static List<Path> under(Path project) {
        List<Path> roots = new ArrayList<>();
        collect(project, DEEPEST_MODULE, roots);
        return roots;
    }

    private static void collect(Path module, int depth, List<Path> roots) {
        Path src = module.resolve("src");
        List<Path> conventional = LANGUAGES.stream()
                .map(src.resolve("main")::resolve)
                .filter(Files::isDirectory)
                .toList();
        if (!conventional.isEmpty()) {
            roots.addAll(conventional);
        } else if (Files.isDirectory(src) && !Files.isDirectory(src.resolve("test/java")) && hasJava(src)) {
            roots.add(src);
        }
        File[] folders = depth == 0 ? null : module.toFile().listFiles(File::isDirectory);
        Arrays.stream(folders == null ? new File[0] : folders)
                .map(File::toPath)
                .filter(folder -> !NOT_MODULES.contains(String.valueOf(folder.getFileName()))
                        && !TreeScan.isIgnored(folder)
                        && !Files.isSymbolicLink(folder))
                .sorted()
                .forEach(folder -> collect(folder, depth - 1, roots));
    }

    /** Whether there is a Java file anywhere under the folder. */
    public static boolean hasJava(Path folder) {
        return TreeScan.of(List.of(folder)).files().keySet().stream()
                .anyMatch(file -> file.toString().endsWith(".java"));
    }
}
