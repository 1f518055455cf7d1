package dev.molt.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.molt.internal.core.render.Renderer;
import dev.molt.internal.core.render.ViewTransform;
import dev.molt.internal.core.report.Log;
import dev.molt.kit.TileMap;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.imageio.ImageIO;

/** A game whose scene is one actor with a TileMap on {@code assets/level.tmx}. */
final class MapGame {
    static final String SET = "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='4' columns='2'>"
            + "<image source='sheet.png'/></tileset>\n";

    final TestGame game;

    private final Path assets;

    MapGame(Path folder, Class<?> test) {
        game = new TestGame(folder, test);
        assets = folder.resolve("assets");
    }

    /** A map of 4 by 3 cells of 16 pixels. Its content begins on line 2. */
    static String map(String content) {
        return "<map orientation='orthogonal' width='4' height='3' tilewidth='16' tileheight='16'>\n" + content
                + "</map>";
    }

    static String layer(String name, String csv) {
        return "<layer name='" + name + "' width='4' height='3'><data encoding='csv'>" + csv + "</data></layer>\n";
    }

    /** Writes the asset, and tells the game as the watcher would. */
    void save(String name, String text) {
        save(name, text.getBytes(StandardCharsets.UTF_8));
    }

    /** Saves an image of plain tiles, 16 pixels square, in the format that its name ends with. */
    void saveSheet(String name, int columns, int... colors) {
        BufferedImage sheet = new BufferedImage(16 * columns, 16 * colors.length / columns, BufferedImage.TYPE_INT_RGB);
        for (int y = 0; y < sheet.getHeight(); y++) {
            for (int x = 0; x < sheet.getWidth(); x++) {
                sheet.setRGB(x, y, colors[y / 16 * columns + x / 16]);
            }
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try {
            ImageIO.write(sheet, name.substring(name.lastIndexOf('.') + 1), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        save(name, file.toByteArray());
    }

    BufferedImage picture() {
        BufferedImage picture = new BufferedImage(640, 100, BufferedImage.TYPE_INT_RGB);
        new Renderer(game.world).drawView(picture, ViewTransform.ONE_TO_ONE);
        return picture;
    }

    private void save(String name, byte[] content) {
        try {
            Files.createDirectories(assets.resolve(name).getParent());
            Files.write(assets.resolve(name), content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        game.world.assetNotices().changeLog().add(List.of(name));
        game.world.assetNotices().notifyListeners();
    }

    TileMap open(String text) {
        save("level.tmx", text);
        return openAsset("level.tmx");
    }

    TileMap openAsset(String name) {
        game.open("{actors: [{name: 'map', components: [{script: 'TileMap', properties: {map: '" + name + "'}}]}]}");
        return tileMap();
    }

    TileMap tileMap() {
        return game.world.first(TileMap.class);
    }

    List<String> warnings() {
        assertThat(game.logged(Log.Level.ERROR)).isEmpty();
        return game.logged(Log.Level.WARNING);
    }
}
