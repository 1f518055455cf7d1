package dev.molt.internal.control.command;

import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.session.SessionEngine;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;

/**
 * The objects that do the commands' work, one for each group of commands. A {@link Command} calls the one that it
 * needs.
 */
final class Handlers {
    final LiveProject project;
    final History history;
    final Document document;
    final GameThread game;
    final CommandRecorder recorder;
    final PlayCommands play;
    final TimeCommands time;
    final ReportCommands reports;
    final ActorCommands actors;
    final LifecycleCommands lifecycle;
    final ItemCommands items;
    final PrefabCommands prefabs;
    final CopyCommands copies;
    final ReparentCommand reparenting;
    final SceneCommands scenes;
    final ScreenshotCommand screenshots;
    final RecordCommand replays;

    Handlers(LiveProject project, History history, Document document, CommandRunner.ProcessOwner owner) {
        this.project = project;
        this.history = history;
        this.document = document;
        Session session = project.session();
        game = new GameThread(session.mailbox(), project.watchdog());
        actors = new ActorCommands(session, document.edits(), project.scripts());
        FollowedNames names =
                new FollowedNames(project.scripts(), actors, project.pipeline().codeSwitch());
        recorder = new CommandRecorder(session, document.edits(), history, actors, names);
        play = new PlayCommands(session, new SessionEngine(session), game);
        time = new TimeCommands(session, history, actors, names);
        reports = new ReportCommands(project, history, document, game);
        lifecycle = new LifecycleCommands(session.world(), document.edits());
        items = new ItemCommands(actors);
        prefabs = new PrefabCommands(session, document);
        copies = new CopyCommands(session.world(), document);
        reparenting = new ReparentCommand(session.world(), document.edits());
        scenes = new SceneCommands(project, document, game);
        project.pipeline().afterMigration(document.renames()::follow);
        screenshots = new ScreenshotCommand(session.world(), game);
        replays = new RecordCommand(session, document, history, game, owner);
    }
}
