package dev.molt.internal.editor.console;

import dev.molt.internal.core.project.Project;
import java.io.IOException;
import org.jline.reader.impl.history.DefaultHistory;

/**
 * The lines typed at the prompt. JLine creates the missing folders above its file, which would recreate a project
 * folder that was moved away.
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
