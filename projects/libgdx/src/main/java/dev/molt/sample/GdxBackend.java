package dev.molt.sample;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.HdpiUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.molt.Color;
import dev.molt.host.Brush;
import dev.molt.host.FillShape;
import dev.molt.host.RenderBackend;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.joml.Vector4fc;
import org.jspecify.annotations.Nullable;

/** Draws Molt's pictures with one sprite batch. All text is in libGDX's built-in font. */
final class GdxBackend implements RenderBackend<Textures.GdxImage>, Disposable {
    private static final float FONT_SIZE = 15;

    /** A vertex of the batch is x, y, a packed color, u and v. */
    private static final int VERTEX_SIZE = 5;

    private final Textures textures;
    private final Viewport viewport;
    private final Texture white = new Texture(1, 1, Pixmap.Format.RGBA8888);
    private final SpriteBatch batch = new SpriteBatch();
    private final BitmapFont font = new BitmapFont(true);
    private final GlyphLayout layout = new GlyphLayout();
    private final Matrix4 textTransform = new Matrix4();
    private final Vector2d point = new Vector2d();
    private final float[] quad = new float[4 * VERTEX_SIZE];

    GdxBackend(Textures textures, Viewport viewport) {
        this.viewport = viewport;
        this.textures = textures;
        Pixmap pixel = new Pixmap(1, 1, Pixmap.Format.RGBA8888);
        pixel.drawPixel(0, 0, 0xFFFFFFFF);
        white.draw(pixel, 0, 0);
        pixel.dispose();
        font.setUseIntegerPositions(false);
        font.getRegion().getTexture().setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
    }

    void begin() {
        batch.setProjectionMatrix(viewport.getCamera().combined);
        batch.begin();
    }

    /** Sends what is waiting to the screen. */
    void end() {
        batch.end();
    }

    /** The batch draws only quads, so a triangle repeats its last corner. */
    @Override
    public void fill(FillShape shape, Matrix3x2dc transform, Brush brush) {
        use(brush);
        shape.triangulate(transform, (x1, y1, x2, y2, x3, y3) -> {
            setVertex(0, point.set(x1, y1), 0, 0);
            setVertex(1, point.set(x2, y2), 0, 0);
            setVertex(2, point.set(x3, y3), 0, 0);
            setVertex(3, point, 0, 0);
            batch.draw(white, quad, 0, quad.length);
        });
    }

    @Override
    public Textures.GdxImage image(String asset) {
        return textures.get(asset, null);
    }

    @Override
    public Textures.GdxImage image(String asset, Color transparent) {
        return textures.get(
                asset, new com.badlogic.gdx.graphics.Color(transparent.r(), transparent.g(), transparent.b(), 1));
    }

    @Override
    public Textures.GdxImage silhouette(Textures.GdxImage image) {
        return textures.silhouette(image);
    }

    @Override
    public void drawImage(
            Textures.GdxImage image,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Matrix3x2dc transform,
            Brush brush) {
        use(brush);
        for (int corner = 0; corner < 4; corner++) {
            int right = corner == 1 || corner == 2 ? 1 : 0;
            int bottom = corner / 2;
            transform.transformPosition(point.set(x + right * width, y + bottom * height));
            setVertex(
                    corner,
                    point,
                    (sx + right * sw) / image.size().x(),
                    (sy + bottom * sh) / image.size().y());
        }
        batch.draw(image.texture(), quad, 0, quad.length);
    }

    @Override
    public void drawText(
            String text, @Nullable String asset, float size, float x, float y, Matrix3x2dc transform, Brush brush) {
        if (size > 0) {
            textTransform.val[Matrix4.M00] = (float) transform.m00();
            textTransform.val[Matrix4.M10] = (float) transform.m01();
            textTransform.val[Matrix4.M01] = (float) transform.m10();
            textTransform.val[Matrix4.M11] = (float) transform.m11();
            batch.setTransformMatrix(textTransform.setTranslation((float) transform.m20(), (float) transform.m21(), 0));
            font.getData().setScale(size / FONT_SIZE);
            use(brush);
            font.setColor(batch.getColor());
            font.draw(batch, text, x, y - font.getCapHeight());
            batch.setTransformMatrix(textTransform.idt());
        }
    }

    @Override
    public float textWidth(String text, @Nullable String asset, float size, Matrix3x2dc transform) {
        if (size <= 0) {
            return 0;
        }
        font.getData().setScale(size / FONT_SIZE);
        layout.setText(font, text);
        return layout.width;
    }

    /** OpenGL's scissor counts in the window's pixels, from the bottom. */
    @Override
    public void clip(@Nullable Vector4fc area) {
        batch.flush();
        if (area == null) {
            Gdx.gl.glDisable(GL20.GL_SCISSOR_TEST);
            return;
        }
        float scale = viewport.getScreenWidth() / viewport.getWorldWidth();
        int left = Math.round(area.x() * scale);
        int bottom = Math.round(area.w() * scale);
        Gdx.gl.glEnable(GL20.GL_SCISSOR_TEST);
        HdpiUtils.glScissor(
                viewport.getScreenX() + left,
                viewport.getScreenY() + viewport.getScreenHeight() - bottom,
                Math.round(area.z() * scale) - left,
                bottom - Math.round(area.y() * scale));
    }

    @Override
    public void dispose() {
        batch.dispose();
        white.dispose();
        font.dispose();
    }

    private void use(Brush brush) {
        batch.setColor(brush.r(), brush.g(), brush.b(), brush.a());
        batch.setBlendFunction(GL20.GL_SRC_ALPHA, brush.isAdditive() ? GL20.GL_ONE : GL20.GL_ONE_MINUS_SRC_ALPHA);
    }

    private void setVertex(int corner, Vector2d position, float u, float v) {
        int at = corner * VERTEX_SIZE;
        quad[at] = (float) position.x;
        quad[at + 1] = (float) position.y;
        quad[at + 2] = batch.getPackedColor();
        quad[at + 3] = u;
        quad[at + 4] = v;
    }
}
