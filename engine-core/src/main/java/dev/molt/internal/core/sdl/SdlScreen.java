package dev.molt.internal.core.sdl;

import dev.molt.MoltException;
import dev.molt.host.DecodedImage;
import dev.molt.internal.core.display.Display;
import dev.molt.internal.core.display.WindowDressing;
import dev.molt.internal.core.gpu.FrameSubmitter;
import dev.molt.internal.core.project.Settings;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.lwjgl.sdl.SDLError;
import org.lwjgl.sdl.SDLHints;
import org.lwjgl.sdl.SDLInit;
import org.lwjgl.sdl.SDLMouse;
import org.lwjgl.sdl.SDLPixels;
import org.lwjgl.sdl.SDLRender;
import org.lwjgl.sdl.SDLSurface;
import org.lwjgl.sdl.SDLVideo;
import org.lwjgl.sdl.SDL_Rect;
import org.lwjgl.sdl.SDL_Surface;
import org.lwjgl.system.MemoryStack;
import org.lwjgl.system.MemoryUtil;

/** Owns an SDL window and its renderer, and is independent of any game. Use it only on the thread that created it. */
final class SdlScreen implements WindowDressing.Target, AutoCloseable {
    /**
     * The size of the window's inside.
     *
     * @param density the pixels for each unit of SDL's mouse events
     * @param scale the pixels for each point, which is 2 on a Retina screen and 1.5 on Windows at 150%
     */
    record Size(int width, int height, float density, float scale) {}

    private static final int MAX_TITLE = 1000;
    private static final String SOFTWARE = "software";
    private static final String X11 = "x11";

    private final boolean software;
    private final long window;
    private long renderer;
    private FrameSubmitter submitter;
    private long cursor;

    /** Creates a hidden window. If that fails, it throws an exception with SDL's error message. */
    SdlScreen(Settings settings, boolean software) {
        this.software = software;
        // SDL would otherwise turn Ctrl-C into one of its own events.
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        // Deliver the click that focuses the window too. Otherwise a user who comes from the code editor would have to
        // click the overlay's buttons twice.
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
        // Turning the desktop's compositor off would make the code editor beside the game flicker.
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
        SDLHints.SDL_SetHint(SDLHints.SDL_HINT_APP_NAME, shortened(settings.title()));
        if (System.getProperty("os.name").equals("Linux") && System.getenv("WAYLAND_DISPLAY") == null) {
            // There is no Wayland display, so go straight to X11. SDL would try Wayland first, which prints an error.
            SDLHints.SDL_SetHint(SDLHints.SDL_HINT_VIDEO_DRIVER, X11);
        }
        boolean hasVideo = SDLInit.SDL_InitSubSystem(SDLInit.SDL_INIT_VIDEO);
        if (!hasVideo && X11.equals(SDLHints.SDL_GetHint(SDLHints.SDL_HINT_VIDEO_DRIVER))) {
            // The X server cannot be reached, so make AWT headless. If AWT tried to connect and failed, it would be
            // unusable afterwards, even for screenshots.
            Display.forgo();
            throw new MoltException("the X server at DISPLAY=" + System.getenv("DISPLAY") + " cannot be reached");
        }
        require(hasVideo);
        window = createWindow(settings);
        try {
            submitter = createRenderer();
        } catch (MoltException refusal) {
            SDLVideo.SDL_DestroyWindow(window);
            SDLInit.SDL_QuitSubSystem(SDLInit.SDL_INIT_VIDEO);
            throw refusal;
        }
    }

    long handle() {
        return window;
    }

    FrameSubmitter submitter() {
        return submitter;
    }

    void show() {
        SDLVideo.SDL_ShowWindow(window);
    }

    /** Whether drawing is pointless just now, as the window is minimized or wholly covered. */
    boolean isHidden() {
        long hidden = SDLVideo.SDL_WINDOW_HIDDEN | SDLVideo.SDL_WINDOW_MINIMIZED | SDLVideo.SDL_WINDOW_OCCLUDED;
        return (SDLVideo.SDL_GetWindowFlags(window) & hidden) != 0;
    }

    boolean isFullscreen() {
        return (SDLVideo.SDL_GetWindowFlags(window) & SDLVideo.SDL_WINDOW_FULLSCREEN) != 0;
    }

    Size size() {
        try (MemoryStack stack = MemoryStack.stackPush()) {
            IntBuffer width = stack.ints(1);
            IntBuffer height = stack.ints(1);
            SDLVideo.SDL_GetWindowSizeInPixels(window, width, height);
            return new Size(
                    Math.max(1, width.get(0)),
                    Math.max(1, height.get(0)),
                    orOne(SDLVideo.SDL_GetWindowPixelDensity(window)),
                    orOne(SDLVideo.SDL_GetWindowDisplayScale(window)));
        }
    }

    /** Shows in the window what has been drawn with SDL's renderer. With vsync, this waits for the screen's refresh. */
    void present() {
        SDLRender.SDL_RenderPresent(renderer);
    }

    /** Replaces a renderer whose device is lost, as after an update of the driver. */
    void renewRenderer() {
        destroyRenderer();
        submitter = createRenderer();
    }

    @Override
    public void setTitle(String title) {
        SDLVideo.SDL_SetWindowTitle(window, shortened(title));
    }

    @Override
    public void setIcon(DecodedImage icon) {
        withSurface(icon, surface -> SDLVideo.SDL_SetWindowIcon(window, surface));
    }

    @Override
    public void setCursor(boolean visible, @Nullable DecodedImage image, int hotspotX, int hotspotY) {
        long old = cursor;
        cursor = 0;
        if (image != null) {
            withSurface(image, surface -> cursor = SDLMouse.SDL_CreateColorCursor(surface, hotspotX, hotspotY));
        }
        SDLMouse.SDL_SetCursor(cursor == 0 ? SDLMouse.SDL_GetDefaultCursor() : cursor);
        if (old != 0) {
            SDLMouse.SDL_DestroyCursor(old);
        }
        if (visible) {
            SDLMouse.SDL_ShowCursor();
        } else {
            SDLMouse.SDL_HideCursor();
        }
    }

    @Override
    public void setFullscreen(boolean fullscreen) {
        SDLVideo.SDL_SetWindowFullscreen(window, fullscreen);
    }

    @Override
    public void close() {
        destroyRenderer();
        SDLVideo.SDL_DestroyWindow(window);
    }

    /** Creates the hidden window. It has the view's size in points, or less if that would not fit on the screen. */
    private static long createWindow(Settings settings) {
        int display = SDLVideo.SDL_GetPrimaryDisplay();
        double scale = orOne(SDLVideo.SDL_GetDisplayContentScale(display));
        try (MemoryStack stack = MemoryStack.stackPush()) {
            SDL_Rect room = SDL_Rect.calloc(stack);
            if (SDLVideo.SDL_GetDisplayUsableBounds(display, room) && room.w() > 0 && room.h() > 0) {
                scale = Math.min(
                        scale, Math.min((double) room.w() / settings.width(), (double) room.h() / settings.height()));
            }
        }
        long window = SDLVideo.SDL_CreateWindow(
                shortened(settings.title()),
                (int) Math.max(1, settings.width() * scale),
                (int) Math.max(1, settings.height() * scale),
                SDLVideo.SDL_WINDOW_HIDDEN | SDLVideo.SDL_WINDOW_RESIZABLE | SDLVideo.SDL_WINDOW_HIGH_PIXEL_DENSITY);
        require(window != 0);
        int centered = SDLVideo.SDL_WINDOWPOS_CENTERED;
        SDLVideo.SDL_SetWindowPosition(window, centered, centered);
        return window;
    }

    private FrameSubmitter createRenderer() {
        renderer = software ? SDLRender.SDL_CreateRenderer(window, SOFTWARE) : SDLRender.nSDL_CreateRenderer(window, 0);
        require(renderer != 0);
        if (!software && SOFTWARE.equals(SDLRender.SDL_GetRendererName(renderer))) {
            // SDL found no GPU driver, and fell back to its software renderer. Refuse that, so that Molt's own software
            // back end is used. It is faster, and its pictures match the screenshots.
            SDLRender.SDL_DestroyRenderer(renderer);
            renderer = 0;
            throw new MoltException("there is no driver for OpenGL, Direct3D, Metal or Vulkan");
        }
        SDLRender.SDL_SetRenderVSync(renderer, 1);
        return new FrameSubmitter(renderer);
    }

    private void destroyRenderer() {
        if (renderer != 0) {
            submitter.close();
            SDLRender.SDL_DestroyRenderer(renderer);
            renderer = 0;
        }
    }

    private static void withSurface(DecodedImage image, Consumer<SDL_Surface> use) {
        ByteBuffer pixels = MemoryUtil.memAlloc(image.argb().length * Integer.BYTES);
        pixels.asIntBuffer().put(image.argb());
        SDL_Surface surface = SDLSurface.SDL_CreateSurfaceFrom(
                image.width(),
                image.height(),
                SDLPixels.SDL_PIXELFORMAT_ARGB8888,
                pixels,
                image.width() * Integer.BYTES);
        if (surface != null) {
            use.accept(surface);
            SDLSurface.SDL_DestroySurface(surface);
        }
        MemoryUtil.memFree(pixels);
    }

    private static void require(boolean succeeded) {
        if (!succeeded) {
            throw new MoltException("SDL says \"" + SDLError.SDL_GetError() + "\"");
        }
    }

    /** Returns the factor, or 1 if it is zero, which is how SDL reports an unknown one. */
    private static float orOne(float factor) {
        return factor > 0 ? factor : 1;
    }

    /**
     * Truncates the title, because LWJGL passes strings through a native stack of 64 KiB that a long one would
     * overflow.
     */
    private static String shortened(String title) {
        return title.substring(0, Math.min(title.length(), MAX_TITLE));
    }
}
