package dev.molt.internal.reload;

import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.commit.CommitTime;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.patch.Route;
import java.util.Optional;
import java.util.function.Function;

/**
 * The running code that a {@link ReloadPipeline} reloads: a game in the engine, or a program with its own {@code
 * main}.
 */
interface ReloadTarget {
    /** The world whose components and timers a commit visits. That of a plain program is empty. */
    LiveWorld world();

    /** The session that plays the world's scenes. A plain program has none. */
    Optional<Session> session();

    /**
     * The most independent changes of one save that are committed separately. If a save has more, they are merged and
     * first tried as one commit.
     */
    int mostSeparateChanges();

    /** Why the change cannot be applied, if that is known before any class is loaded. */
    Optional<Outcome> refusal(Route route);

    /** Runs the commit at the safest moment that there is, and waits for it. */
    Outcome commit(Route route, Function<CommitTime, Outcome> commit);
}
