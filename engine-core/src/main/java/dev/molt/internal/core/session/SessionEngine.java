package dev.molt.internal.core.session;

import static java.util.Objects.requireNonNull;

import dev.molt.World;
import dev.molt.host.Engine;
import dev.molt.host.RenderBackend;
import dev.molt.host.RumbleListener;
import dev.molt.internal.core.keys.PadNames;
import dev.molt.internal.core.render.Painter;
import dev.molt.internal.core.world.LiveWorld;

/**
 * The {@link Engine} that tests and built games get. Its input methods, such as {@link #key}, simulate input. Each call
 * reaches the game, and if a recording is being played back, the rest of the recording is discarded. Input from the
 * user's real keyboard, mouse and gamepads goes to {@link RealInput} instead.
 */
public class SessionEngine implements Engine {
    private final Session session;
    private final LiveWorld world;
    private final Painter painter;

    public SessionEngine(Session session) {
        this.session = session;
        world = session.world();
        painter = new Painter(world);
    }

    @Override
    public World world() {
        return world;
    }

    @Override
    public void play() {
        session.play();
    }

    @Override
    public void pause() {
        session.pause();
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
        // This call throws for an unknown key. That must happen before takeOver discards the rest of the recording.
        world.input().boundActions().requireKey(name);
        session.takeOver();
        world.input().pending().key(name, down);
    }

    @Override
    public void mouse(float x, float y) {
        session.takeOver();
        world.input().pending().moveMouse(x, y);
    }

    @Override
    public void axis(String name, float value) {
        PadNames.requireAxisValue(name, value);
        session.takeOver();
        world.input().pending().axis(name, value);
    }

    @Override
    public void wheel(float notches) {
        session.takeOver();
        world.input().pending().turnWheel(notches);
    }

    @Override
    public void type(String text) {
        session.takeOver();
        world.input().pending().type(text);
    }

    @Override
    public void onRumble(RumbleListener listener) {
        world.input().onRumble(requireNonNull(listener, "listener"));
    }

    @Override
    public void resize(int width, int height) {
        world.context().realWindow().resize(width, height);
    }

    @Override
    public void draw(RenderBackend<?> backend) {
        session.requireOutsideFrame();
        painter.draw(requireNonNull(backend, "backend"));
        session.throwFailure();
    }

    @Override
    public void close() {
        session.close();
    }
}
