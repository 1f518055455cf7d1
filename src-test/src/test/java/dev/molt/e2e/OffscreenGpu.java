package dev.molt.e2e;

import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import org.lwjgl.sdl.SDLError;
import org.lwjgl.sdl.SDLHints;
import org.lwjgl.sdl.SDLInit;
import org.lwjgl.sdl.SDLPixels;
import org.lwjgl.sdl.SDLRender;
import org.lwjgl.sdl.SDLSurface;
import org.lwjgl.sdl.SDLVideo;
import org.lwjgl.sdl.SDL_Surface;
import org.lwjgl.system.MemoryUtil;

/** SDL's OpenGL renderer on a window that needs no display. Without a graphics card, Mesa draws for it. */
final class OffscreenGpu implements AutoCloseable {
    final long renderer;
    private final long window;

    OffscreenGpu(int width, int height) {
        this(width, height, "opengl");
    }

    OffscreenGpu(int width, int height, String driver) {
        SDLHints.SDL_SetHintWithPriority(SDLHints.SDL_HINT_VIDEO_DRIVER, "offscreen", SDLHints.SDL_HINT_OVERRIDE);
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        check(SDLInit.SDL_InitSubSystem(SDLInit.SDL_INIT_VIDEO));
        window = SDLVideo.SDL_CreateWindow("test", width, height, SDLVideo.SDL_WINDOW_OPENGL);
        check(window != 0);
        renderer = SDLRender.SDL_CreateRenderer(window, driver);
        check(renderer != 0);
    }

    /** The top left part of what has been drawn. */
    BufferedImage read(int width, int height) {
        SDL_Surface raw = SDLRender.SDL_RenderReadPixels(renderer, null);
        check(raw != null);
        SDL_Surface surface = SDLSurface.SDL_ConvertSurface(raw, SDLPixels.SDL_PIXELFORMAT_XRGB8888);
        BufferedImage picture = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        int[] pixels = ((DataBufferInt) picture.getRaster().getDataBuffer()).getData();
        long first = MemoryUtil.memGetAddress(surface.address() + SDL_Surface.PIXELS);
        for (int row = 0; row < height; row++) {
            MemoryUtil.memIntBuffer(first + (long) row * surface.pitch(), width).get(pixels, row * width, width);
        }
        SDLSurface.SDL_DestroySurface(surface);
        SDLSurface.SDL_DestroySurface(raw);
        return picture;
    }

    @Override
    public void close() {
        SDLRender.SDL_DestroyRenderer(renderer);
        SDLVideo.SDL_DestroyWindow(window);
        SDLInit.SDL_QuitSubSystem(SDLInit.SDL_INIT_VIDEO);
    }

    private static void check(boolean succeeded) {
        if (!succeeded) {
            throw new IllegalStateException(SDLError.SDL_GetError());
        }
    }
}
