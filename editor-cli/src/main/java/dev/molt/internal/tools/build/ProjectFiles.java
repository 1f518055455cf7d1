package dev.molt.internal.tools.build;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import java.io.IOException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * Reads the files in scenes/ and assets/ that a running game can read. Links are followed, so one file may be read
 * under several names.
 */
final class ProjectFiles extends SimpleFileVisitor<Path> {
    private static final Set<String> VERSION_CONTROL = Set.of(".git", ".hg", ".svn");

    /** What Java puts into a file's name for bytes that the locale cannot decode. */
    private static final char UNDECODED = 0xFFFD;

    private final Project project;
    private final Consumer<String> warnings;
    private final Map<String, byte[]> contents = new TreeMap<>();

    private ProjectFiles(Project project, Consumer<String> warnings) {
        this.project = project;
        this.warnings = warnings;
    }

    /**
     * Returns the files' contents, keyed by their paths in the project. Each file or folder that is left out gets a
     * warning.
     */
    static Map<String, byte[]> read(Project project, Consumer<String> warnings) throws IOException {
        ProjectFiles files = new ProjectFiles(project, warnings);
        for (Path top : List.of(project.scenes(), project.assets())) {
            if (Files.isDirectory(top)) {
                Files.walkFileTree(top, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, files);
            }
        }
        return files.contents;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        return isShipped(folder) ? FileVisitResult.CONTINUE : FileVisitResult.SKIP_SUBTREE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        if (attributes.isRegularFile() && isShipped(file)) {
            try {
                contents.put(project.nameOf(file), Files.readAllBytes(file));
            } catch (IOException e) {
                return visitFileFailed(file, e);
            }
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException problem) {
        if (!(problem instanceof FileSystemLoopException)) {
            throw project.unreadable(file, problem);
        }
        leaveOut(file, "it is a link to a folder that holds it");
        return FileVisitResult.CONTINUE;
    }

    private boolean isShipped(Path path) {
        String name = project.nameOf(path);
        Path real = Project.realPath(path);
        Path top = path.startsWith(project.assets()) ? project.assets() : project.scenes();
        if (name.indexOf(UNDECODED) >= 0) {
            throw new MoltException(
                    name + " has a name that this locale cannot spell. Use a UTF-8 locale, or rename it.");
        } else if (name.contains("\\")) {
            return leaveOut(path, "a game cannot read a name with a backslash");
        } else if (!real.startsWith(project.root()) && !real.startsWith(Project.realPath(top))) {
            return leaveOut(path, "a game cannot read through a link that leaves the project");
        } else if (VERSION_CONTROL.contains(String.valueOf(path.getFileName()))) {
            return leaveOut(path, "it belongs to version control");
        } else if (ScratchFiles.includes(String.valueOf(path.getFileName()))) {
            return leaveOut(path, ScratchFiles.REASON);
        }
        return true;
    }

    private boolean leaveOut(Path path, String reason) {
        warnings.accept(project.nameOf(path) + " is left out of the game: " + reason + ".");
        return false;
    }
}
