package dev.molt.internal.control.host;

import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds the history, the open scene and the commands to a live project. Every kind of start-up gets them here. */
public final class ProjectControl {
    private final LiveProject project;
    private final Document document;
    private final CommandRunner commands;

    private ProjectControl(
            LiveProject project,
            Function<Session, Document> opening,
            BiFunction<History, Document, CommandRunner> commanding) {
        this.project = project;
        // The history comes first, because it seeds the random numbers that the scene's scripts get.
        History history = History.attachTo(project);
        document = project.preloading(() -> opening.apply(project.session()));
        commands = commanding.apply(history, document);
    }

    /** Opens the first scene, on a game thread that Molt owns. A broken scene is logged, and leaves the world empty. */
    public static ProjectControl open(LiveProject project, Runnable quit) {
        return onOwnThread(project, Document::new, quit);
    }

    /** As {@link #open}, but opens no scene, as a replay opens its own. */
    public static ProjectControl forReplay(LiveProject project) {
        return onOwnThread(project, Document::withoutScene, () -> {});
    }

    /**
     * As {@link #open}, but the host's thread keeps its context class loader. If {@code quit} is null, the {@code quit}
     * command fails.
     */
    static ProjectControl inHost(LiveProject project, @Nullable Runnable quit) {
        return new ProjectControl(
                project, Document::new, (history, document) -> CommandRunner.inHost(project, history, document, quit));
    }

    private static ProjectControl onOwnThread(LiveProject project, Function<Session, Document> opening, Runnable quit) {
        Thread.currentThread()
                .setContextClassLoader(
                        project.scripts().current().platform().libraries().context());
        return new ProjectControl(
                project, opening, (history, document) -> new CommandRunner(project, history, document, quit));
    }

    /** Begins to apply saved scripts, scenes and assets. */
    public void watch() {
        project.watch(
                files -> project.session().mailbox().post(() -> document.disk().noticeFiles(files)));
    }

    public Document document() {
        return document;
    }

    public CommandRunner commands() {
        return commands;
    }
}
