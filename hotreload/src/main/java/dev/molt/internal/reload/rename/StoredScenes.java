package dev.molt.internal.reload.rename;

import dev.molt.MoltException;
import dev.molt.internal.core.json.JsonFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.text.Utf8;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** The files that may hold an old name: scenes, prefabs and autosaves. */
public record StoredScenes(Project project) {
    public List<Path> files() {
        File autosaves = project.state().resolve("autosave").toFile();
        Collection<File> waiting =
                autosaves.isDirectory() ? FileUtils.listFiles(autosaves, new String[] {"json"}, true) : List.of();
        return Stream.concat(
                        project.sceneNames().stream()
                                .map(name -> project.scenes().resolve(name + ".json")),
                        waiting.stream().map(File::toPath).sorted())
                .toList();
    }

    /** The names of the files that contain the word, in any letter case. An unreadable file counts too, to be safe. */
    List<String> mentioning(String word) {
        Pattern whole = Pattern.compile(
                "(?<!\\p{javaJavaIdentifierPart})" + Pattern.quote(word) + "(?!\\p{javaJavaIdentifierPart})",
                Pattern.CASE_INSENSITIVE);
        return files().stream()
                .filter(file -> mentions(file, whole))
                .map(project::nameOf)
                .toList();
    }

    private boolean mentions(Path file, Pattern word) {
        String name = project.nameOf(file);
        try {
            return word.matcher(Utf8.decode(name, JsonFile.content(name, file))).find();
        } catch (MoltException unreadable) {
            return true;
        }
    }
}
