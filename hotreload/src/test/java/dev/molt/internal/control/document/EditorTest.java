package dev.molt.internal.control.document;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project with doors and levers. */
public abstract class EditorTest {
    public Editor editor;

    @BeforeEach
    void makeProject(@TempDir Path folder) {
        editor = new Editor(folder).script("Door", Editor.DOOR).script("Lever", Editor.LEVER);
    }

    @AfterEach
    void closeProject() {
        editor.close();
    }
}
