package dev.molt.internal.editor.window;

import dev.molt.internal.core.project.Project;
import java.util.List;

/**
 * Creates a script's source file for the editor's "New script" action. The command line program supplies the
 * implementation, because the templates are in the {@code tools} packages, on which the editor must not depend.
 */
@FunctionalInterface
public interface ScriptCreator {
    /** Writes the source of a new script with that class name, and returns the paths of the files written. */
    List<String> create(Project project, String className);
}
