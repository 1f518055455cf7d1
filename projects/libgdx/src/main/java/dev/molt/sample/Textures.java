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
import java.util.function.IntUnaryOperator;
import org.joml.Vector2f;
import org.joml.Vector2fc;
import org.jspecify.annotations.Nullable;

/** The project's images, loaded at first use. A square stands in for one that is missing or broken. */
final class Textures implements Disposable {
    record GdxImage(Key key, Texture texture, Vector2fc size, boolean isPlaceholder) implements LoadedImage {}

    /** {@code transparent} is the colour that is left out, or null. */
    record Key(String name, @Nullable Color transparent, boolean isSilhouette) {}

    private final Function<String, byte[]> assets;
    private final Map<Key, GdxImage> loaded = new HashMap<>();

    Textures(Function<String, byte[]> assets) {
        this.assets = assets;
    }

    GdxImage get(String name, @Nullable Color transparent) {
        return loaded.computeIfAbsent(new Key(name, transparent, false), this::load);
    }

    GdxImage silhouette(GdxImage image) {
        return loaded.computeIfAbsent(new Key(image.key().name(), image.key().transparent(), true), this::load);
    }

    /** Drops the image from the cache, so that it is loaded again when it is next drawn. */
    void forget(String name) {
        Map.copyOf(loaded).forEach((key, image) -> {
            if (key.name().equals(name)) {
                loaded.remove(key);
                image.texture().dispose();
            }
        });
    }

    @Override
    public void dispose() {
        List.copyOf(loaded.keySet()).forEach(key -> forget(key.name()));
    }

    /** Disposes of the original, and returns a copy in which each RGBA pixel is changed. */
    private static Pixmap changed(Pixmap original, IntUnaryOperator change) {
        Pixmap copy = new Pixmap(original.getWidth(), original.getHeight(), Pixmap.Format.RGBA8888);
        copy.setBlending(Pixmap.Blending.None);
        for (int y = 0; y < copy.getHeight(); y++) {
            for (int x = 0; x < copy.getWidth(); x++) {
                copy.drawPixel(x, y, change.applyAsInt(original.getPixel(x, y)));
            }
        }
        original.dispose();
        return copy;
    }

    private GdxImage load(Key key) {
        String name = key.name();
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
        Color transparent = key.transparent();
        if (transparent != null && !broken) {
            pixels = changed(pixels, pixel -> pixel == Color.rgba8888(transparent) ? 0 : pixel);
        }
        if (key.isSilhouette()) {
            pixels = changed(pixels, pixel -> pixel | 0xFFFF_FF00);
        }
        Texture texture = new Texture(pixels);
        pixels.dispose();
        return new GdxImage(key, texture, new Vector2f(texture.getWidth(), texture.getHeight()), broken);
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
