package dev.molt.sample;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import dev.molt.host.DecodedImage;
import dev.molt.host.LoadedImage;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** The project's images, loaded at first use. A square stands in for one that is missing or broken. */
final class Textures implements Disposable {
    record GdxImage(Texture texture, Vector2fc size, boolean isPlaceholder) implements LoadedImage {}

    private final Function<String, byte[]> assets;
    private final Map<String, GdxImage> loaded = new HashMap<>();

    Textures(Function<String, byte[]> assets) {
        this.assets = assets;
    }

    GdxImage get(String name) {
        return loaded.computeIfAbsent(name, this::load);
    }

    /** Drops the image from the cache, so that it is loaded again when it is next drawn. */
    void forget(String name) {
        GdxImage old = loaded.remove(name);
        if (old != null) {
            old.texture().dispose();
        }
    }

    @Override
    public void dispose() {
        List.copyOf(loaded.keySet()).forEach(this::forget);
    }

    private GdxImage load(String name) {
        boolean broken = false;
        Pixmap pixels;
        try {
            pixels = decode(assets.apply(name));
        } catch (IOException | IllegalArgumentException | GdxRuntimeException problem) {
            Gdx.app.error("assets/" + name, "It cannot be drawn: " + problem.getMessage());
            broken = true;
            pixels = new Pixmap(16, 16, Pixmap.Format.RGBA8888);
            pixels.setColor(Color.MAGENTA);
            pixels.fill();
        }
        Texture texture = new Texture(pixels);
        pixels.dispose();
        return new GdxImage(texture, new Vector2f(texture.getWidth(), texture.getHeight()), broken);
    }

    /** Molt decodes JPEG files, because libGDX ignores their EXIF orientation. Other files need not load AWT. */
    private static Pixmap decode(byte[] file) throws IOException {
        boolean isJpeg = file.length > 0 && file[0] == (byte) 0xFF;
        if (!isJpeg) {
            return new Pixmap(file, 0, file.length);
        }
        DecodedImage image = DecodedImage.of(file);
        Pixmap pixels = new Pixmap(image.width(), image.height(), Pixmap.Format.RGBA8888);
        for (int i = 0; i < image.argb().length; i++) {
            pixels.drawPixel(i % image.width(), i / image.width(), Integer.rotateLeft(image.argb()[i], Byte.SIZE));
        }
        return pixels;
    }
}
