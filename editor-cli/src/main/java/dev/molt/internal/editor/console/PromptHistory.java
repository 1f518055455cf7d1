package dev.molt.internal.editor.console;

import dev.molt.internal.core.project.Project;
import java.io.IOException;
import org.jline.reader.impl.history.DefaultHistory;

/**
 * The history of lines typed at the prompt. It is not saved once the project's folder has been moved, because JLine
 * would create that folder again.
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
