package dev.molt.internal.editor.window;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.Script;
import dev.molt.internal.core.script.ScriptList;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens an empty world beside the game's, for previews. It has only the kit's components, so it runs no script. */
final class ScriptlessSession {
    private ScriptlessSession() {}

    static Session open(Project project, Log log) {
        ScriptList none = new ScriptList() {
            @Override
            public Collection<String> names() {
                return List.of();
            }

            @Override
            public @Nullable Script find(String fullName) {
                return null;
            }
        };
        return new Session(new LiveWorld(project, Settings.DEFAULT, none, log));
    }
}
