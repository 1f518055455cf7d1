package dev.molt.internal.core.replay;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Wording;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.TestEngine;
import dev.molt.internal.core.world.LiveWorld;
import java.util.function.Consumer;

/** Plays a replay for a project's own tests, which have no command interpreter. */
public final class ReplayEngine {
    private ReplayEngine() {}

    /** A playing session at the replay's end. */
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
        Session session = TestEngine.stopped(project, replay.start().settings(project.readSettings(unknownKey -> {})));
        LiveWorld world = session.world();
        CheckComparer comparer = new CheckComparer(replay);
        ReplayPlayer player = new ReplayPlayer(replay, session);
        Consumer<String> warn = difference -> world.log()
                .warn(file + ": " + difference
                        + " If 'molt replay' passes, run this test with 'molt test'. Under Maven or an IDE, the scripts get the real clock, new Random() and hash order,"
                        + " and keep their statics from earlier tests.");
        player.begin();
        comparer.compare(world, player::draw).ifPresent(warn);
        while (world.frame() < replay.frames()) {
            player.runFrame();
            comparer.compare(world, player::draw).ifPresent(warn);
        }
        session.events().onQuit(session::stop);
        return session;
    }
}
