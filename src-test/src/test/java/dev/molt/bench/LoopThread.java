package dev.molt.bench;

import dev.molt.internal.core.session.GameLoop;
import dev.molt.internal.reload.LiveProject;

/** A project's game loop on a thread of its own, which closes the project when it ends. */
final class LoopThread implements AutoCloseable {
    private final LiveProject project;
    private final GameLoop loop;
    private final Thread thread;

    LoopThread(LiveProject project) {
        this.project = project;
        loop = new GameLoop(project.session());
        thread = new Thread(loop::run);
        thread.start();
    }

    @Override
    public void close() throws InterruptedException {
        loop.end();
        thread.join();
        project.close();
    }
}
