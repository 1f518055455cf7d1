package dev.molt.internal.core.gpu;

import dev.molt.internal.core.render.Bitmap;
import java.nio.IntBuffer;
import org.lwjgl.sdl.SDLBlendMode;
import org.lwjgl.sdl.SDLPixels;
import org.lwjgl.sdl.SDLRender;
import org.lwjgl.sdl.SDLSurface;
import org.lwjgl.system.MemoryUtil;

/**
 * A bitmap on the GPU. Most are one texture, but one that is larger than the device allows is a grid of tiles. Each
 * tile then also holds one pixel of each neighbour, so that smoothing leaves no seam.
 */
final class TiledTexture {
    /** How one of the bitmap's axes is cut into tiles. Each tile is responsible for {@code step} pixels. */
    record Tiling(int side, int step) {
        static Tiling of(int side, int limit) {
            return new Tiling(side, side <= limit ? side : limit - 2);
        }

        int count() {
            return (side + step - 1) / step;
        }

        /** The tile that is responsible for that position in the bitmap. */
        int tileAt(double position) {
            return step == side ? 0 : Math.max(0, Math.min(count() - 1, (int) position / step));
        }

        /** The first of the bitmap's pixels that the tile's texture holds. */
        int first(int tile) {
            return Math.max(0, tile * step - 1);
        }

        int size(int tile) {
            return Math.min(side, (tile + 1) * step + 1) - first(tile);
        }
    }

    final Bitmap bitmap;
    final Tiling across;
    final Tiling down;

    /**
     * Whether this bitmap was drawn since the last {@link TextureCache#sweep}. If so, the next sweep does not free its
     * textures, even if the bitmap has been discarded.
     */
    boolean isUsed;

    private final long renderer;
    private final int columns;

    /**
     * The address of each tile's {@code SDL_Texture}, row by row. It is 0 until the tile is first drawn, and so
     * uploaded.
     */
    private final long[] tiles;

    private boolean smooth;

    TiledTexture(long renderer, Bitmap bitmap, int limit) {
        this.renderer = renderer;
        this.bitmap = bitmap;
        across = Tiling.of(bitmap.width, limit);
        down = Tiling.of(bitmap.height, limit);
        columns = across.count();
        tiles = new long[columns * down.count()];
    }

    /** Returns the address of the tile's {@code SDL_Texture}. */
    long tile(int column, int row) {
        int index = row * columns + column;
        if (tiles[index] == 0) {
            upload(index, across.first(column), down.first(row), across.size(column), down.size(row));
        }
        return tiles[index];
    }

    void setSmooth(boolean wanted) {
        if (smooth != wanted) {
            smooth = wanted;
            for (long tile : tiles) {
                if (tile != 0) {
                    applyFilter(tile);
                }
            }
        }
    }

    /** Frees the textures. They are uploaded again if they are drawn again. */
    void free() {
        for (int i = 0; i < tiles.length; i++) {
            if (tiles[i] != 0) {
                SDLRender.nSDL_DestroyTexture(tiles[i]);
                tiles[i] = 0;
            }
        }
    }

    private void upload(int index, int left, int top, int width, int height) {
        long texture = SDLRender.nSDL_CreateTexture(
                renderer, SDLPixels.SDL_PIXELFORMAT_ARGB8888, SDLRender.SDL_TEXTUREACCESS_STATIC, width, height);
        GpuException.check(texture != 0, "make a texture");
        IntBuffer pixels = MemoryUtil.memAllocInt(width * height);
        for (int row = 0; row < height; row++) {
            pixels.put(row * width, bitmap.pixels, (top + row) * bitmap.width + left, width);
        }
        boolean filled = SDLRender.nSDL_UpdateTexture(texture, 0, MemoryUtil.memAddress(pixels), width * Integer.BYTES)
                && SDLRender.nSDL_SetTextureBlendMode(texture, SDLBlendMode.SDL_BLENDMODE_BLEND_PREMULTIPLIED);
        MemoryUtil.memFree(pixels);
        if (!filled) {
            SDLRender.nSDL_DestroyTexture(texture);
        }
        GpuException.check(filled, "fill a texture");
        applyFilter(texture);
        tiles[index] = texture;
    }

    private void applyFilter(long texture) {
        SDLRender.nSDL_SetTextureScaleMode(
                texture, smooth ? SDLSurface.SDL_SCALEMODE_LINEAR : SDLSurface.SDL_SCALEMODE_NEAREST);
    }
}
