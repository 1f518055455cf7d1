package dev.molt.sample;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.OrthographicCamera;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.molt.host.Engine;
import java.util.function.BiFunction;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** libGDX owns the window and the loop. Each of its frames ticks the engine, and has it draw. */
final class RocksGame extends ApplicationAdapter {
    /** A reload or a rewind holds up one frame, and the game must not leap over that time. */
    private static final float LONGEST_TICK = 1 / 20f;

    private final BiFunction<TitleBar, Textures, Engine> opener;
    private final Textures textures =
            new Textures(name -> requireNonNull(this.engine).world().asset(name));
    private final OrthographicCamera camera = new OrthographicCamera();
    private final Viewport viewport = new FitViewport(1, 1, camera);
    private @Nullable Engine engine;
    private @Nullable GdxBackend backend;

    private RocksGame(BiFunction<TitleBar, Textures, Engine> opener) {
        this.opener = opener;
    }

    /** Returns when the window has closed. */
    static void run(BiFunction<TitleBar, Textures, Engine> opener) {
        Lwjgl3ApplicationConfiguration settings = new Lwjgl3ApplicationConfiguration();
        settings.setTitle(TitleBar.NAME);
        settings.setWindowedMode(800, 600);
        settings.setForegroundFPS(60);
        // Scripts play their sound through Molt.
        settings.disableAudio(true);
        new Lwjgl3Application(new RocksGame(opener), settings);
    }

    @Override
    public void create() {
        // Molt's y axis points down.
        camera.setToOrtho(true);
        backend = new GdxBackend(textures, viewport);
        engine = opener.apply(new TitleBar(), textures);
        Gdx.input.setInputProcessor(new InputFeed(engine, viewport));
        engine.play();
    }

    @Override
    public void render() {
        requireNonNull(engine).tick(Math.min(Gdx.graphics.getDeltaTime(), LONGEST_TICK));

        Vector2fc view = engine.world().viewSize();
        viewport.setWorldSize(view.x(), view.y());
        viewport.update(Gdx.graphics.getWidth(), Gdx.graphics.getHeight(), true);
        ScreenUtils.clear(0, 0, 0, 1);
        requireNonNull(backend).begin();
        engine.draw(backend);
        backend.end();
    }

    @Override
    public void dispose() {
        requireNonNull(engine).close();
        requireNonNull(backend).dispose();
        textures.dispose();
    }
}
