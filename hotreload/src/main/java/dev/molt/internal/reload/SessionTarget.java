package dev.molt.internal.reload;

import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import dev.molt.internal.reload.commit.CommitTime;
import dev.molt.internal.reload.commit.Outcome;
import dev.molt.internal.reload.patch.Route;
import java.util.Optional;
import java.util.function.Function;

/**
 * The reload target for a game in the engine. It accepts both patches and swaps, and commits them on the game thread
 * between two frames.
 */
record SessionTarget(Session game) implements ReloadTarget {
    /**
     * If a save has more independent changes than this, they are first tried as one commit. Each commit may search all
     * of the world's objects, so many separate commits would be slow.
     */
    private static final int MANY_CHANGES = 16;

    @Override
    public LiveWorld world() {
        return game.world();
    }

    @Override
    public Optional<Session> session() {
        return Optional.of(game);
    }

    @Override
    public int mostSeparateChanges() {
        return MANY_CHANGES;
    }

    @Override
    public Optional<Outcome> refusal(Route route) {
        return Optional.empty();
    }

    @Override
    public Outcome commit(Route route, Function<CommitTime, Outcome> commit) {
        return game.mailbox().call(() -> commit.apply(CommitTime.BETWEEN_FRAMES));
    }
}
