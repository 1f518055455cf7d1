package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.load.ScriptLoader;

/**
 * The play that a {@link PlayRerun} is to replace, set aside in a snapshot. Its {@code onStopped} and {@code onDestroyed} hooks may end
 * threads and close files, which no snapshot brings back, so they run only once the rerun has succeeded. But where the two plays share
 * a host's objects or a library's statics, the hooks run first, or the new play would meet what the first has left there.
 */
final class FirstPlay {
    private final Session session;
    private final LiveWorld world;
    private final GameState state;
    private final Moment moment;
    private final Runnable restoreSession;
    private final boolean hasLastHooks;
    private final boolean sharesObjects;

    /** From now on, {@code state} must be notified of each class that is initialized. */
    FirstPlay(Session session, Recorder recorder, GameState state) {
        this.session = session;
        this.state = state;
        world = session.world();
        moment = momentOf(recorder);
        restoreSession = session.stateRestorer();
        hasLastHooks = world.pools().list().stream()
                .anyMatch(pool -> pool.count() > 0
                        && ScriptLoader.of(pool.script().type()) != null
                        && (pool.script().overrides(Hook.ON_STOPPED)
                                || pool.script().overrides(Hook.ON_DESTROYED)));
        sharesObjects = !world.context().hostObjects().isEmpty()
                || moment.classesInUse().stream().anyMatch(type -> ScriptLoader.of(type) == null);
    }

    /** Call it just before the scene is built anew. */
    void makeWay() {
        if (hasLastHooks && sharesObjects) {
            callLastHooks();
        } else {
            world.lifecycle().waiveLastHooks();
        }
    }

    /** Ends this play for good. The world is that of the new play before and after. */
    void end(Recorder successor) {
        if (hasLastHooks && !sharesObjects) {
            Moment present = momentOf(successor);
            state.restore(moment);
            callLastHooks();
            state.restore(present);
        }
    }

    /** Restores the first play, and returns a message that tells the user so. */
    String bringBack() {
        restoreSession.run();
        state.restore(moment);
        // A key may have been released meanwhile.
        session.realInput().restore();
        return "The game is as it was, at frame " + moment.frame()
                + (hasLastHooks && sharesObjects ? ", but onStopped and onDestroyed have run." : ".");
    }

    /**
     * Calls {@code onStopped} and {@code onDestroyed}. Their saved games are not written, because to the user the same
     * play continues.
     */
    private void callLastHooks() {
        boolean wasCatchingUp = world.catchingUp();
        world.context().catchUp().set(false);
        world.context().catchUp().setRepeating(true);
        try {
            world.lifecycle().destroyEverything();
        } finally {
            world.context().catchUp().setRepeating(false);
            world.context().catchUp().set(wasCatchingUp);
        }
    }

    private static Moment momentOf(Recorder recorder) {
        try {
            return recorder.takeMoment();
        } catch (MoltException tooLarge) {
            throw new MoltException(
                    "A rerun needs a snapshot to return to, and the game is too large for one in this heap. Give it more with"
                            + " MOLT_OPTS=-Xmx..., or type 'restart'.",
                    tooLarge);
        }
    }
}
