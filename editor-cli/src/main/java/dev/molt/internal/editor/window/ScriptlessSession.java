package dev.molt.internal.editor.window;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;

/** Opens an empty world beside the game's, for previews. It has only the kit's components, so it runs no script. */
final class ScriptlessSession {
    private ScriptlessSession() {}

    static Session open(Project project, Log log) {
        return new Session(new LiveWorld(project, Settings.DEFAULT, new NoScripts(), log));
    }
}
