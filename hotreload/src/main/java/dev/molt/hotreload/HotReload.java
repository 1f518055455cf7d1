package dev.molt.hotreload;

import dev.molt.host.Engine;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.reload.HostedEngine;
import java.nio.file.Path;
import java.util.List;

/** Opens projects for a host game. */
public final class HotReload {
    private HotReload() {}

    /**
     * Compiles the project, opens its first scene and watches its scripts. The engine is stopped: call
     * {@link Engine#play}, then {@link Engine#tick} from your loop, at whose start waiting reloads land. Use it from one
     * thread. Scripts see the calling thread's class path, and messages go to standard error.
     *
     * @param hostObjects what scripts can ask for with {@link dev.molt.World#host}
     * @throws IllegalArgumentException if there is no such folder, or molt.json or the scene cannot be loaded
     */
    public static Engine open(Path project, Object... hostObjects) {
        return HostedEngine.open(Project.at(project), List.of(hostObjects));
    }
}
