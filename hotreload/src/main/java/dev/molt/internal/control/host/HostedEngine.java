package dev.molt.internal.control.host;

import dev.molt.host.Engine;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.project.SettingsFile;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.session.RealInput;
import dev.molt.internal.core.session.SessionEngine;
import dev.molt.internal.reload.LiveProject;
import dev.molt.internal.reload.compile.BuildType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The {@link Engine} that a host game gets: a live project, with commands and history if the host has asked for them.
 */
public final class HostedEngine extends SessionEngine {
    private final LiveProject project;
    private final RealInput realInput;
    private final @Nullable HostControl control;

    private HostedEngine(LiveProject project, @Nullable HostControl control) {
        super(project.session());
        this.project = project;
        this.control = control;
        realInput = project.session().realInput();
    }

    /** Opens the project. If that throws, whatever was opened so far is closed again, including the project's lock. */
    public static Engine open(Project folder, HostOptions options) {
        folder.requireContent();
        HostControl control = options.control() ? new HostControl(folder, options.onQuit()) : null;
        LiveProject project = null;
        try {
            project = compile(folder, options);
            project.session().world().context().setHostObjects(options.hostObjects());
            project.onAssetChanged(options.onAssetChanged());
            if (control == null) {
                project.session().openFirstScene();
                project.watch(files -> {});
            } else {
                control.start(project);
            }
            return new HostedEngine(project, control);
        } catch (RuntimeException refusal) {
            if (project != null) {
                project.close();
            }
            if (control != null) {
                control.release();
            }
            throw refusal;
        }
    }

    private static LiveProject compile(Project folder, HostOptions options) {
        Log log = new Log();
        log.listen(entry -> options.log().accept(entry.toString()));
        ClassLoader host = Objects.requireNonNullElse(
                Thread.currentThread().getContextClassLoader(), HostedEngine.class.getClassLoader());
        String scene = options.scene();
        return LiveProject.open(
                folder,
                new SettingsFile(folder, settings -> scene == null ? settings : settings.withScene(scene), log),
                new LiveProject.Options(
                        BuildType.DEBUG, options.watch(), options.timeLimit(), options.swapOnly(), host),
                log);
    }

    @Override
    public void tick(float dt) {
        super.tick(dt);
        passOnQuit();
    }

    @Override
    public void step(int frames) {
        super.step(frames);
        passOnQuit();
    }

    @Override
    public void key(String name, boolean down) {
        realInput.hostKey(name, down);
    }

    @Override
    public void mouse(float x, float y) {
        realInput.moveMouse(x, y);
    }

    @Override
    public void axis(String name, float value) {
        realInput.axis(name, value);
    }

    @Override
    public void wheel(float notches) {
        realInput.turnWheel(notches);
    }

    @Override
    public void type(String text) {
        realInput.type(text);
    }

    @Override
    public void close() {
        if (control == null) {
            project.close();
            return;
        }
        try (project) {
            control.setEditsAside();
        } finally {
            control.release();
        }
    }

    private void passOnQuit() {
        if (control != null) {
            control.passOnQuit();
        }
    }
}
