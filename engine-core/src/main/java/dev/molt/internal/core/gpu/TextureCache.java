package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Bitmap;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** The texture of each bitmap that one renderer has drawn, until that bitmap is discarded. */
final class TextureCache {
    private final long renderer;
    private final int limit;
    private final Map<Bitmap, TiledTexture> byBitmap = new IdentityHashMap<>();
    private final List<TiledTexture> all = new ArrayList<>();

    /**
     * Creates a cache whose textures are at most {@code limit} pixels wide and high. Larger bitmaps are split into
     * tiles.
     */
    TextureCache(long renderer, int limit) {
        this.renderer = renderer;
        this.limit = limit;
    }

    TiledTexture of(Bitmap bitmap, boolean smooth) {
        TiledTexture texture = byBitmap.get(bitmap);
        if (texture == null) {
            texture = new TiledTexture(renderer, bitmap, limit);
            byBitmap.put(bitmap, texture);
            all.add(texture);
        }
        texture.isUsed = true;
        texture.setSmooth(smooth);
        return texture;
    }

    int size() {
        return all.size();
    }

    /** Frees the textures of discarded bitmaps, except those that were drawn since the last call. */
    void sweep() {
        for (int i = all.size() - 1; i >= 0; i--) {
            TiledTexture texture = all.get(i);
            if (!texture.isUsed && texture.bitmap.isDiscarded()) {
                texture.free();
                byBitmap.remove(texture.bitmap);
                all.set(i, all.get(all.size() - 1));
                all.remove(all.size() - 1);
            }
            texture.isUsed = false;
        }
    }

    void clear() {
        all.forEach(TiledTexture::free);
        all.clear();
        byBitmap.clear();
    }
}
