package dev.molt.internal.core.replay;

import dev.molt.MoltException;
import dev.molt.internal.core.render.DryRun;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.scene.SceneFile;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;

/** Feeds a replay to a session, for {@code molt replay} and {@code Engine.forReplay} alike. */
public final class ReplayPlayer {
    private final Replay replay;
    private final Session session;
    private final LiveWorld world;
    private final DryRun dryRun;

    /** The session must have the settings of {@link Replay.Start#settings}. */
    public ReplayPlayer(Replay replay, Session session) {
        this.replay = replay;
        this.session = session;
        world = session.world();
        dryRun = new DryRun(world, missingImage -> {});
    }

    /** Opens the scene, and begins play. */
    public void begin() {
        Replay.Surroundings surroundings = replay.surroundings();
        world.sources()
                .repeat(
                        replay.scriptSeed(),
                        surroundings == null ? null : surroundings.clock().copyOf(replay.frames()));
        if (surroundings != null) {
            world.storage().giveToNextPlay(surroundings.savedGames());
        }
        SceneFile embedded = replay.start().embedded();
        session.open(
                embedded == null
                        ? world.scenes().read(replay.start().scene())
                        : world.scenes().prefabs().accept(embedded));
        // Ignore quit(). By default it stops play, which would clear the world that the caller is about to inspect.
        session.events().onQuit(() -> {});
        session.play();
    }

    /** Runs the next frame with the recorded input. */
    public void runFrame() {
        if (world.quitWanted()) {
            throw new MoltException("The game quit after frame " + world.frame() + ", but the replay has "
                    + Wording.count(replay.frames(), "frame") + ". Record it again if that is meant.");
        }
        session.runFrame(replay.input().at(world.frame()));
    }

    /**
     * Calls the components' {@code draw} for the frame that has just run, without painting any pixels. It does nothing
     * for a replay in the old file format 1.
     */
    public void draw() {
        if (replay.surroundings() != null && world.frame() > 0 && !world.quitWanted()) {
            session.draw(dryRun);
        }
    }
}
