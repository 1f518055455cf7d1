package dev.molt.internal.editor.window;

import dev.molt.internal.core.project.Project;
import java.util.List;

/** Writes the file for the editor's "New script". The program supplies it, as the templates lie in the tools area. */
@FunctionalInterface
public interface ScriptCreator {
    /** Returns the files that were written. */
    List<String> create(Project project, String className);
}
