package dev.molt.internal.editor.window;

import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.Settings;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;

/**
 * Opens a second, empty world for asset previews. It knows only Molt's built-in components, such as {@code TileMap}, so
 * none of the project's scripts run in it.
 */
final class ScriptlessSession {
    private ScriptlessSession() {}

    static Session open(Project project, Log log) {
        return new Session(new LiveWorld(project, Settings.DEFAULT, new NoScripts(), log));
    }
}
