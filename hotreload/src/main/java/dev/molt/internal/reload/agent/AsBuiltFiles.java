package dev.molt.internal.reload.agent;

import dev.molt.internal.core.project.Hashes;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.reload.watch.TreeScan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The source files whose classes run as the build made them. Molt cannot apply an edit of one, and says so. Safe on
 * any thread.
 */
public final class AsBuiltFiles {
    private static final Pattern OTHER_LANGUAGE = Pattern.compile(".*\\.(kt|groovy|scala|clj)");

    private record AsBuilt(String reason, String hash) {}

    private final Project project;
    private final Map<String, AsBuilt> files = new TreeMap<>();
    private Set<String> reported = Set.of();

    public AsBuiltFiles(Project project) {
        this.project = project;
    }

    /** Records the source files under these folders that are not Java, such as Kotlin's, as Molt cannot reload them. */
    public void addOtherLanguages(List<Path> roots) {
        TreeScan.of(roots).files().keySet().stream()
                .filter(file -> OTHER_LANGUAGE.matcher(file.toString()).matches())
                .forEach(file -> add(project.nameOf(file), "it is not Java"));
    }

    /** Records that the file runs as it was built. {@code reason} is a clause, such as "it needs Lombok". */
    synchronized void add(String path, String reason) {
        files.put(path, new AsBuilt(reason, hashOf(path)));
    }

    /** The files with their reasons, by path. */
    public synchronized Map<String, String> reasons() {
        Map<String, String> reasons = new TreeMap<>();
        files.forEach((path, file) -> reasons.put(path, file.reason));
        return reasons;
    }

    /**
     * Returns an error for each of these files that has been edited since the launch. It also logs the error, unless
     * the previous call has reported the same version of the file.
     */
    public synchronized List<String> errors(Log log) {
        List<String> errors = new ArrayList<>();
        Set<String> versions = new HashSet<>();
        files.forEach((path, file) -> {
            String hash = hashOf(path);
            if (!hash.equals(file.hash)) {
                String error = path + ":1: the save waits, as this file runs as it was built: " + file.reason
                        + ". Build the program and start it again, or take the edit back.";
                errors.add(error);
                versions.add(path + hash);
                if (!reported.contains(path + hash)) {
                    log.error(error);
                }
            }
        });
        reported = versions;
        return errors;
    }

    public synchronized boolean has(Path file) {
        return files.containsKey(project.nameOf(file));
    }

    private String hashOf(String path) {
        try {
            return Hashes.of(Files.readAllBytes(project.root().resolve(path)));
        } catch (IOException deleted) {
            return "";
        }
    }
}
