package dev.molt.internal.core.gpu;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.render.Bitmap;
import dev.molt.internal.core.render.Box;
import java.awt.image.BufferedImage;
import java.util.IdentityHashMap;
import java.util.Map;
import org.lwjgl.BufferUtils;
import org.lwjgl.sdl.SDLBlendMode;
import org.lwjgl.sdl.SDLProperties;
import org.lwjgl.sdl.SDLRender;
import org.lwjgl.sdl.SDL_Rect;

/**
 * Draws recorded frames with one {@code SDL_Renderer}, and owns its textures. It is for the thread that made the
 * renderer. Presenting is left to the caller. Close it before the renderer is destroyed.
 */
public final class FrameSubmitter implements AutoCloseable {
    /** The longest side of a texture, in pixels, if the renderer reports no limit of its own. */
    private static final int DEFAULT_TEXTURE_LIMIT = 4096;

    private final long renderer;

    /**
     * Whether SDL renders in software. It then blends triangles wrongly, so Molt draws each picture itself, and gives
     * SDL one finished image.
     */
    private final boolean isSoftware;

    private final TextureCache textures;
    private final TriangleBatch batch;
    private final ImageMesher images;
    private final ShapeMesher shapes;
    private final SDL_Rect clip = new SDL_Rect(BufferUtils.createByteBuffer(SDL_Rect.SIZEOF));

    /** The images passed to {@link #overlay} for this frame. {@link #earlierOverlays} has the previous frame's. */
    private Map<BufferedImage, Bitmap> overlays = new IdentityHashMap<>();

    private Map<BufferedImage, Bitmap> earlierOverlays = new IdentityHashMap<>();
    private final RecordedFrame overlayCommand = new RecordedFrame();

    /** @param renderer the address of an {@code SDL_Renderer} */
    public FrameSubmitter(long renderer) {
        this(renderer, textureLimitOf(renderer));
    }

    /**
     * Creates a submitter whose textures are at most {@code textureLimit} pixels wide and high. Larger images are split
     * into tiles.
     */
    public FrameSubmitter(long renderer, int textureLimit) {
        this.renderer = renderer;
        isSoftware = "software".equals(SDLRender.SDL_GetRendererName(renderer));
        textures = new TextureCache(renderer, textureLimit);
        batch = new TriangleBatch(renderer);
        images = new ImageMesher(batch);
        shapes = new ShapeMesher(batch, textures);
    }

    /**
     * Draws the frame on the whole render target, with letterbox bars around the game's view. If SDL renders in
     * software, the first submission of a {@code RecordedFrame} draws only the background, and asks for the next
     * recording into it to be a single finished image.
     *
     * @throws GpuException if SDL refuses a call. A later frame may succeed
     */
    public void submit(RecordedFrame frame) {
        long began = System.nanoTime();
        dropOldOverlays();
        textures.sweep();
        batch.reset();
        shapes.beginFrame(frame);
        paintBackground(frame.view);
        frame.needsPicture = isSoftware;
        if (!isSoftware || frame.picture != null) {
            drawCommands(frame);
        }
        batch.flush();
        SDLRender.nSDL_SetRenderClipRect(renderer, 0);
        frame.drawCalls = batch.drawCalls();
        frame.submitNanos = System.nanoTime() - began;
    }

    /**
     * Lays an image over what has been submitted, at its own size, with its top left corner on that pixel. As long as
     * each frame passes the same image object, it is uploaded only once. So changes to its pixels do not show: pass a
     * new image instead.
     */
    public void overlay(BufferedImage image, int x, int y) {
        int width = image.getWidth();
        int height = image.getHeight();
        Bitmap bitmap = overlays.containsKey(image) ? overlays.get(image) : earlierOverlays.remove(image);
        if (bitmap == null) {
            bitmap = Bitmap.of(image.getRGB(0, 0, width, height, null, 0, width), width, height);
        }
        overlays.put(image, bitmap);
        overlayCommand.width = x + width;
        overlayCommand.height = y + height;
        overlayCommand.places = new double[] {x, y, width, 0, 0, height, 0.5};
        overlayCommand.values = new float[] {1, 1, 1, 1, 0, 0, width, height};
        images.draw(textures.of(bitmap, false), overlayCommand, 0, 0);
        batch.flush();
    }

    /**
     * Frees all textures, which the next frames upload again. Call it on {@code SDL_EVENT_RENDER_DEVICE_RESET}. After
     * {@code SDL_EVENT_RENDER_DEVICE_LOST}, make a new renderer and a new submitter, which can draw the same frames.
     */
    public void dropTextures() {
        textures.clear();
    }

    /** How many images are on the GPU. */
    public int textureCount() {
        return textures.size();
    }

    @Override
    public void close() {
        dropTextures();
    }

    private static int textureLimitOf(long renderer) {
        long limit = SDLProperties.SDL_GetNumberProperty(
                SDLRender.SDL_GetRendererProperties(renderer), SDLRender.SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0);
        return limit > 0 ? (int) limit : DEFAULT_TEXTURE_LIMIT;
    }

    private void dropOldOverlays() {
        if (!earlierOverlays.isEmpty()) {
            earlierOverlays.values().forEach(Bitmap::discard);
            earlierOverlays.clear();
        }
        Map<BufferedImage, Bitmap> empty = earlierOverlays;
        earlierOverlays = overlays;
        overlays = empty;
    }

    private void paintBackground(Box area) {
        SDLRender.SDL_SetRenderTextureAddressMode(
                renderer, SDLRender.SDL_TEXTURE_ADDRESS_CLAMP, SDLRender.SDL_TEXTURE_ADDRESS_CLAMP);
        SDLRender.nSDL_SetRenderClipRect(renderer, 0);
        SDLRender.SDL_SetRenderDrawBlendMode(renderer, SDLBlendMode.SDL_BLENDMODE_NONE);
        SDLRender.SDL_SetRenderDrawColor(renderer, (byte) 0, (byte) 0, (byte) 0, (byte) 0xFF);
        GpuException.check(SDLRender.SDL_RenderClear(renderer), "clear the window");
        clipTo(area.left, area.top, area.right, area.bottom);
    }

    private void drawCommands(RecordedFrame frame) {
        TiledTexture texture = null;
        float[] values = frame.values;
        for (int i = 0, image = 0, place = 0, value = 0; i < frame.commandCount; i++) {
            switch (frame.commands[i]) {
                case RecordedFrame.USE_IMAGE -> texture = textures.of(frame.images.get(image++), frame.smooth);
                case RecordedFrame.IMAGE -> {
                    images.draw(requireNonNull(texture), frame, place, value);
                    place += RecordedFrame.IMAGE_PLACES;
                    value += RecordedFrame.IMAGE_VALUES;
                }
                case RecordedFrame.SHAPE -> {
                    shapes.drawShape(frame, place, value);
                    place += RecordedFrame.SHAPE_PLACES;
                    value += RecordedFrame.SHAPE_VALUES;
                }
                case RecordedFrame.POLYGON -> {
                    int coordinates = (int) frame.places[place + 6];
                    shapes.drawPolygon(frame, place, value, coordinates);
                    place += RecordedFrame.POLYGON_PLACES;
                    value += RecordedFrame.COLOR_VALUES + coordinates;
                }
                default -> {
                    clipTo(values[value], values[value + 1], values[value + 2], values[value + 3]);
                    value += RecordedFrame.CLIP_VALUES;
                }
            }
        }
    }

    private void clipTo(double left, double top, double right, double bottom) {
        batch.flush();
        SDLRender.SDL_SetRenderClipRect(
                renderer, clip.set((int) left, (int) top, (int) (right - left), (int) (bottom - top)));
    }
}
