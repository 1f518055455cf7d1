package dev.molt.sample;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.GdxRuntimeException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The project's images, loaded at first use. A square stands in for one that is missing or broken. */
final class Textures implements Disposable {
    private final Function<String, byte[]> assets;
    private final Map<String, Texture> loaded = new HashMap<>();
    private final Set<String> broken = new HashSet<>();

    Textures(Function<String, byte[]> assets) {
        this.assets = assets;
    }

    Texture get(String name) {
        return loaded.computeIfAbsent(name, this::load);
    }

    boolean isGood(String name) {
        get(name);
        return !broken.contains(name);
    }

    /** Has the image loaded again when it is next drawn. */
    void forget(String name) {
        broken.remove(name);
        Texture old = loaded.remove(name);
        if (old != null) {
            old.dispose();
        }
    }

    @Override
    public void dispose() {
        List.copyOf(loaded.keySet()).forEach(this::forget);
    }

    private Texture load(String name) {
        Pixmap pixels;
        try {
            byte[] file = assets.apply(name);
            pixels = new Pixmap(file, 0, file.length);
        } catch (IllegalArgumentException | GdxRuntimeException problem) {
            Gdx.app.error("assets/" + name, "It cannot be drawn: " + problem.getMessage());
            broken.add(name);
            pixels = new Pixmap(16, 16, Pixmap.Format.RGBA8888);
            pixels.setColor(Color.MAGENTA);
            pixels.fill();
        }
        Texture texture = new Texture(pixels);
        pixels.dispose();
        return texture;
    }
}
