package dev.molt.internal.tools.check;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.reload.source.Diagnostic;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The ways to print what a check found. */
public enum CheckFormat {
    TEXT,
    JSON,
    GITHUB;

    /** Returns the lines to print. The paths of the findings are relative to {@code base}. */
    public List<String> render(List<Diagnostic> findings, boolean ok, Path base) {
        if (this == JSON) {
            ObjectNode report = Json.object().put("ok", ok);
            ArrayNode problems = report.putArray("problems");
            findings.forEach(found -> problems.addObject()
                    .put("severity", severity(found))
                    .put("file", found.path())
                    .put("line", found.line())
                    .put("column", found.column())
                    .put("message", found.message()));
            return List.of(Json.line(report));
        }
        long errors = findings.stream().filter(Diagnostic::isError).count();
        String total = findings.isEmpty()
                ? "No problems found."
                : Wording.count(errors, "error") + ", " + Wording.count(findings.size() - errors, "warning");
        return Stream.concat(
                        findings.stream()
                                .map(found -> this == TEXT ? severity(found) + ": " + found : annotation(found, base)),
                        Stream.of(total))
                .toList();
    }

    private static String annotation(Diagnostic found, Path base) {
        return "::" + severity(found) + " file="
                + escape(fromRepositoryRoot(found.path(), base, System.getenv("GITHUB_WORKSPACE")))
                        .replace(":", "%3A")
                        .replace(",", "%2C")
                + ",line=" + found.line() + ",col="
                + found.column() + "::" + escape(found.message());
    }

    /**
     * Makes the path relative to the repository's root, which GitHub needs in order to annotate the file. Outside a
     * repository, the path stays as it is.
     */
    static String fromRepositoryRoot(String path, Path base, @Nullable String workspaceVariable) {
        Path file = Project.realPath(base.resolve(path).toAbsolutePath());
        Optional<Path> workspace = Optional.ofNullable(workspaceVariable)
                .map(folder -> Project.realPath(Path.of(folder)))
                .filter(file::startsWith);
        // Prefer GitHub's workspace folder if it is a repository's root, and otherwise the nearest such root above the
        // file. If there is none, as when the CI job has no Git and so no .git folder, use the workspace.
        return workspace
                .filter(CheckFormat::isTopRepository)
                .or(() -> Stream.iterate(file, Objects::nonNull, Path::getParent)
                        .filter(CheckFormat::isTopRepository)
                        .findFirst())
                .or(() -> workspace)
                .map(root -> root.equals(file)
                        ? "."
                        : root.relativize(file).toString().replace(File.separatorChar, '/'))
                .orElse(path);
    }

    /**
     * Whether the folder is the root of a repository that is not a submodule. In a submodule, .git is a file that
     * points into the outer repository's "modules" folder.
     */
    private static boolean isTopRepository(Path folder) {
        Path git = folder.resolve(".git");
        try {
            return Files.isDirectory(git) || !Files.readString(git).contains("/modules/");
        } catch (IOException noRepository) {
            return false;
        }
    }

    private static String escape(String text) {
        return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A");
    }

    private static String severity(Diagnostic found) {
        return found.isError() ? "error" : "warning";
    }
}
