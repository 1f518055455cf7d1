package dev.molt.internal.editor.window;

import dev.molt.internal.core.project.Project;
import java.util.List;

/**
 * Writes the file for the editor's "New script". The molt program passes it in, because the templates are in the tools
 * area, which the editor may not depend on.
 */
@FunctionalInterface
public interface ScriptCreator {
    /** Returns the files that were written. */
    List<String> create(Project project, String className);
}
