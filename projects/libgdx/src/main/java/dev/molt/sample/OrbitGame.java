package dev.molt.sample;

import static java.util.Objects.requireNonNull;

import com.badlogic.gdx.ApplicationAdapter;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessApplication;
import dev.molt.host.Engine;
import dev.molt.hotreload.HotReload;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** libGDX owns the loop, and Molt is ticked from it. Any other back end works the same. */
public final class OrbitGame extends ApplicationAdapter {
    private final Path project;
    private final Hud hud;
    private @Nullable Engine engine;

    public OrbitGame(Path project, Hud hud) {
        this.project = project;
        this.hud = hud;
    }

    public static void main(String[] arguments) {
        new HeadlessApplication(
                new OrbitGame(Path.of(arguments.length > 0 ? arguments[0] : "game"), new Hud(System.out::println)));
    }

    @Override
    public void create() {
        engine = HotReload.open(project, hud);
        engine.play();
    }

    @Override
    public void render() {
        requireNonNull(engine).tick(Gdx.graphics.getDeltaTime());
    }

    @Override
    public void dispose() {
        requireNonNull(engine).close();
    }
}
