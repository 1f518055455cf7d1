package dev.molt.internal.editor.console;

import dev.molt.internal.core.project.Project;
import java.io.IOException;
import org.jline.reader.impl.history.DefaultHistory;

/** The prompt's history. JLine makes every folder above its file, which would bring back a project that was moved. */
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
