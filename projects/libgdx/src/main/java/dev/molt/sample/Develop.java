package dev.molt.sample;

import com.badlogic.gdx.Gdx;
import dev.molt.hotreload.HotReload;
import java.nio.file.Path;

/** Runs the game from its sources, with hot reloading and commands. */
public final class Develop {
    private Develop() {}

    public static void main(String[] arguments) {
        Path project = Path.of(arguments.length > 0 ? arguments[0] : "game");
        RocksGame.run((titleBar, textures) -> HotReload.builder(project)
                .hostObjects(titleBar)
                .onAssetChanged(textures::forget)
                .control()
                .onQuit(Gdx.app::exit)
                .open());
    }
}
