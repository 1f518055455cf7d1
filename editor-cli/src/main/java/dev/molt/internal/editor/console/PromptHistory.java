package dev.molt.internal.editor.console;

import dev.molt.internal.core.project.Project;
import java.io.IOException;
import org.jline.reader.impl.history.DefaultHistory;

/**
 * The history of lines typed at the prompt. It is no longer saved once the project's folder has been moved or deleted,
 * because saving would create the folder again at its old path.
 */
final class PromptHistory extends DefaultHistory {
    private final Project project;

    PromptHistory(Project project) {
        this.project = project;
    }

    @Override
    public void save() throws IOException {
        if (!project.isGone()) {
            super.save();
        }
    }
}
