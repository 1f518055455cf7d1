package dev.molt.internal.reload;

import dev.molt.World;
import dev.molt.host.Engine;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.reload.compile.BuildType;
import dev.molt.internal.reload.guard.Watchdog;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** A live project as a host game sees it. */
public final class HostedEngine implements Engine {
    private final LiveProject project;
    private final Session session;

    private HostedEngine(LiveProject project) {
        this.project = project;
        session = project.session();
    }

    public static Engine open(Project folder, List<Object> hostObjects) {
        folder.requireContent();
        Log log = new Log();
        log.listen(System.err::println);
        ClassLoader host = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), HostedEngine.class.getClassLoader());
        LiveProject project = LiveProject.open(
                folder,
                new SettingsFile(folder, UnaryOperator.identity(), log),
                new LiveProject.Options(BuildType.DEBUG, true, Watchdog.DEFAULT_LIMIT, false, host),
                log);
        try {
            project.session().world().setHostObjects(hostObjects);
            project.session().openFirstScene();
        } catch (RuntimeException refusal) {
            project.close();
            throw refusal;
        }
        project.watch(files -> {});
        return new HostedEngine(project);
    }

    @Override
    public World world() {
        return session.world();
    }

    @Override
    public void play() {
        session.play();
    }

    @Override
    public void tick(float dt) {
        session.tick(dt);
    }

    @Override
    public void step(int frames) {
        session.step(frames);
    }

    @Override
    public void stop() {
        session.stop();
    }

    @Override
    public void key(String name, boolean down) {
        session.key(name, down);
    }

    @Override
    public void close() {
        project.close();
    }
}
