package dev.molt.internal.reload.rename;

import dev.molt.MoltException;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The files that may hold an old name: scenes, prefabs and autosaves. */
public record StoredScenes(Project project) {
    /** One file's content before and after a migration. */
    @SuppressWarnings("ArrayRecordComponent")
    public record Rewrite(Path file, byte[] before, byte[] after) {}

    /** Migrates every file, and reports each that has changed. If one cannot be read, none is written. */
    public void migrate(NameMigration migration, Consumer<Rewrite> written) {
        migrate(files(), migration, written);
    }

    void migrate(List<Path> files, NameMigration migration, Consumer<Rewrite> written) {
        List<Rewrite> rewrites = new ArrayList<>();
        for (Path file : files) {
            byte[] before = JsonFile.content(project.nameOf(file), file);
            byte[] after = migration.applyTo(project.nameOf(file), before);
            if (!Arrays.equals(before, after)) {
                rewrites.add(new Rewrite(file, before, after));
            }
        }
        for (Rewrite rewrite : rewrites) {
            try {
                AtomicFile.writeSynced(project, rewrite.file, rewrite.after);
            } catch (IOException e) {
                throw new MoltException(
                        project.nameOf(rewrite.file) + " cannot be written, and is unchanged: " + e
                                + ". Type 'migrate' once it can be written.",
                        e);
            }
            written.accept(rewrite);
        }
    }

    private List<Path> files() {
        File autosaves = project.state().resolve("autosave").toFile();
        Collection<File> waiting =
                autosaves.isDirectory() ? FileUtils.listFiles(autosaves, new String[] {"json"}, true) : List.of();
        return Stream.concat(
                        project.sceneNames().stream()
                                .map(name -> project.scenes().resolve(name + ".json")),
                        waiting.stream().map(File::toPath).sorted())
                .toList();
    }

    /** The files that have the word in a key or a string, in any letter case, or that cannot be read to tell. */
    List<Path> mentioning(String word) {
        Pattern whole = Pattern.compile(
                "(?<!\\p{javaJavaIdentifierPart})" + Pattern.quote(word) + "(?!\\p{javaJavaIdentifierPart})",
                Pattern.CASE_INSENSITIVE);
        return files().stream().filter(file -> mentions(file, whole)).toList();
    }

    private static boolean mentions(Path file, Pattern word) {
        try {
            return JsonFile.anyText(file, (key, text) -> word.matcher(text).find());
        } catch (IOException unreadable) {
            return true;
        }
    }
}
