package dev.molt.internal.core.shipped;

import dev.molt.internal.core.script.CallCursor;
import dev.molt.internal.core.script.ExitRequest;
import dev.molt.internal.core.session.OpenEngines;
import dev.molt.internal.core.session.Session;

/**
 * What a built game's scripts call in place of {@code System.exit} and {@code Runtime.halt}. Inside a hook, it ends
 * play as it does under {@code molt run}, so that the last hooks run. Anywhere else it is the real call.
 */
public final class ScriptExit {
    private ScriptExit() {}

    public static void exit(int status) {
        exit(Runtime.getRuntime(), status);
    }

    public static void exit(Runtime runtime, int status) {
        endPlayIfInHook(status);
        runtime.exit(status);
    }

    public static void halt(Runtime runtime, int status) {
        endPlayIfInHook(status);
        runtime.halt(status);
    }

    private static void endPlayIfInHook(int status) {
        for (Session session : OpenEngines.list()) {
            CallCursor cursor = session.world().cursor();
            if (cursor.thread() == Thread.currentThread() && cursor.depth() > 0) {
                ExitRequest request = new ExitRequest(status);
                // Note the request before throwing it, so that the game ends even if the script catches the error.
                session.world().faults().noteExit(request);
                throw request;
            }
        }
    }
}
