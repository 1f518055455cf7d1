package dev.molt.internal.core.replay;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.FixedScripts;
import dev.molt.internal.core.session.PlainScripts;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.TestEngine;
import dev.molt.internal.core.world.LiveWorld;
import java.util.Optional;
import java.util.function.Consumer;

/** Plays a replay for a project's own tests, which have no command interpreter. */
public final class ReplayEngine {
    private ReplayEngine() {}

    /** Plays the named replay to its end, and returns the session, which is still playing. */
    public static Session open(String name) {
        Project project = TestEngine.project();
        Replay replay = ReplayReader.read(project, name);
        String file = project.nameOf(project.replay(name));
        if (!replay.commands().isEmpty()) {
            long frame = replay.commands().firstKey();
            throw new MoltException(
                    file + " holds the command '"
                            + Wording.shorten(
                                    requireNonNull(replay.commands().get(frame)).get(0)) + "' at frame " + frame
                            + ", and Engine.forReplay runs no commands. Play it with 'molt replay', or record it with input alone.");
        }
        FixedScripts scripts = TestEngine.scriptsOnClassPath();
        Optional<String> unrepeatable = scripts.examineIfPlain().flatMap(PlainScripts::firstUnrepeatable);
        Session session =
                TestEngine.stopped(project, replay.start().settings(project.readSettings(unknownKey -> {})), scripts);
        if (unrepeatable.isEmpty()) {
            play(replay, session, difference -> session.world().log().warn(file + ": " + difference));
            return session;
        }
        // Maven or an IDE compiled the scripts, and they use something that cannot then be repeated, such as
        // System.nanoTime. The play may still match the replay's checks. If it does not, refuse the replay, as there is
        // no telling whether that use or an edit to the game caused the difference.
        try {
            play(replay, session, difference -> {
                throw new MoltException(difference);
            });
            return session;
        } catch (RuntimeException | AssertionError failure) {
            MoltException refusal = new MoltException(
                    file + " cannot be repeated on classes that Maven or an IDE has compiled: " + unrepeatable.get()
                            + ". Run this test with 'molt test', which repeats that. Here the play went another way: "
                            + failure.getMessage(),
                    failure);
            try (session) {
                throw refusal;
            }
        }
    }

    private static void play(Replay replay, Session session, Consumer<String> onDifference) {
        replay.start().runInItsRegion(() -> playFrames(replay, session, onDifference));
    }

    private static void playFrames(Replay replay, Session session, Consumer<String> onDifference) {
        LiveWorld world = session.world();
        CheckComparer comparer = new CheckComparer(replay);
        ReplayPlayer player = new ReplayPlayer(replay, session);
        player.begin();
        comparer.compare(world, player::draw).ifPresent(onDifference);
        while (world.frame() < replay.frames()) {
            player.runFrame();
            comparer.compare(world, player::draw).ifPresent(onDifference);
        }
        session.events().onQuit(session::stop);
    }
}
