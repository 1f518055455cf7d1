package dev.molt.internal.history;

import dev.molt.MoltException;
import dev.molt.internal.core.actor.Pool;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.script.Hook;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.load.ScriptLoader;
import java.util.List;

/**
 * The play that a {@link PlayRerun} is to replace, kept in a snapshot in case the rerun fails.
 *
 * <p>Its {@code onStopped} and {@code onDestroyed} hooks may end threads and close files, which no snapshot can bring
 * back, so they normally run only once the rerun has succeeded. But the hooks of scripts that use a host's object or a
 * library ({@link SharedObjects}) run before the rerun. Otherwise the new play would find leftovers, such as the first
 * play's bodies in a host's physics world. After a failure, the data that those hooks changed is restored.
 */
final class FirstPlay {
    private final Session session;
    private final LiveWorld world;
    private final GameState state;
    private final Moment moment;
    private final Runnable restoreSession;

    /**
     * The pools whose {@code onStopped} and {@code onDestroyed} hooks run before the rerun. For those in {@link #late},
     * the hooks run after it.
     */
    private List<Pool> early = List.of();

    private List<Pool> late = List.of();
    private Runnable restoreHost = () -> {};

    /**
     * Takes the snapshot of the first play. From now on, the caller must notify {@code state} of each class that is
     * initialized.
     */
    FirstPlay(Session session, Recorder recorder, GameState state) {
        this.session = session;
        this.state = state;
        world = session.world();
        moment = momentOf(recorder);
        restoreSession = session.stateRestorer();
    }

    /**
     * Calls {@code onStopped} and {@code onDestroyed} on the scripts that may use a host's object or a library, and
     * postpones the other scripts' calls until {@link #end}. Call it just before the scene is rebuilt for the rerun.
     */
    void makeWay() {
        List<Pool> withHooks = world.pools().list().stream()
                .filter(pool -> pool.count() > 0
                        && ScriptLoader.of(pool.script().type()) != null
                        && (pool.script().overrides(Hook.ON_STOPPED)
                                || pool.script().overrides(Hook.ON_DESTROYED)))
                .toList();
        if (!withHooks.isEmpty()) {
            SharedObjects shared = new SharedObjects(world, state, moment);
            early = withHooks.stream().filter(shared::mayBeUsedBy).toList();
            late = withHooks.stream().filter(pool -> !early.contains(pool)).toList();
            if (!early.isEmpty()) {
                callLastHooksExcept(late);
                restoreHost = shared.restorerOfChanged();
            }
        }
        world.lifecycle().waiveLastHooks(world.pools().list());
    }

    /**
     * Ends the first play after a successful rerun. If {@link #makeWay} has postponed any {@code onStopped} or
     * {@code onDestroyed} hooks, this restores the first play's snapshot, calls them, and then restores the new play.
     */
    void end(Recorder successor) {
        if (!late.isEmpty()) {
            Moment present = momentOf(successor);
            state.restore(moment);
            callLastHooksExcept(early);
            state.restore(present);
        }
    }

    /** Restores the first play, and returns a message that tells the user so. */
    String bringBack() {
        restoreHost.run();
        restoreSession.run();
        state.restore(moment);
        // The snapshot has the keys as they were, but the user may have released one since.
        session.realInput().restore();
        return "The game is as it was, at frame " + moment.frame()
                + (early.isEmpty()
                        ? "."
                        : ", but for any thread, file or native object that onStopped or onDestroyed of "
                                + Wording.list(early.stream()
                                        .map(pool -> pool.script().name())
                                        .toList()) + " has released.");
    }

    /**
     * Calls {@code onStopped} and {@code onDestroyed} on all components but those of the pools in {@code spared}. If a
     * hook saves the game, no file is written, because to the user the same play continues.
     */
    private void callLastHooksExcept(List<Pool> spared) {
        world.lifecycle().waiveLastHooks(spared);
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
