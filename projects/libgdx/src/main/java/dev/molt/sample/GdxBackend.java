package dev.molt.sample;

import com.badlogic.gdx.graphics.Pixmap;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import dev.molt.Color;
import dev.molt.host.FillShape;
import dev.molt.host.RenderBackend;
import org.joml.Matrix3x2dc;
import org.joml.Vector2d;
import org.jspecify.annotations.Nullable;

/** Draws Molt's pictures with one sprite batch. All text is in libGDX's built-in font. */
final class GdxBackend implements RenderBackend<Textures.GdxImage>, Disposable {
    private static final float FONT_SIZE = 15;

    /** A vertex of the batch is x, y, a packed color, u and v. */
    private static final int VERTEX_SIZE = 5;

    private final Textures textures;
    private final Texture white = new Texture(1, 1, Pixmap.Format.RGBA8888);
    private final SpriteBatch batch = new SpriteBatch();
    private final BitmapFont font = new BitmapFont(true);
    private final GlyphLayout layout = new GlyphLayout();
    private final Matrix4 textTransform = new Matrix4();
    private final Vector2d point = new Vector2d();
    private final float[] quad = new float[4 * VERTEX_SIZE];

    GdxBackend(Textures textures) {
        this.textures = textures;
        Pixmap pixel = new Pixmap(1, 1, Pixmap.Format.RGBA8888);
        pixel.drawPixel(0, 0, 0xFFFFFFFF);
        white.draw(pixel, 0, 0);
        pixel.dispose();
        font.setUseIntegerPositions(false);
        font.getRegion().getTexture().setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
    }

    void begin(Matrix4 projection) {
        batch.setProjectionMatrix(projection);
        batch.begin();
    }

    /** Sends what is waiting to the screen. */
    void end() {
        batch.end();
    }

    /** The batch draws only quads, so a triangle repeats its last corner. */
    @Override
    public void fill(FillShape shape, Matrix3x2dc transform, Color color) {
        batch.setColor(color.r(), color.g(), color.b(), color.a());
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
            Color tint) {
        batch.setColor(tint.r(), tint.g(), tint.b(), tint.a());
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
            String text, @Nullable String asset, float size, float x, float y, Matrix3x2dc transform, Color color) {
        if (size > 0) {
            textTransform.val[Matrix4.M00] = (float) transform.m00();
            textTransform.val[Matrix4.M10] = (float) transform.m01();
            textTransform.val[Matrix4.M01] = (float) transform.m10();
            textTransform.val[Matrix4.M11] = (float) transform.m11();
            batch.setTransformMatrix(textTransform.setTranslation((float) transform.m20(), (float) transform.m21(), 0));
            font.getData().setScale(size / FONT_SIZE);
            font.setColor(color.r(), color.g(), color.b(), color.a());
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

    @Override
    public void dispose() {
        batch.dispose();
        white.dispose();
        font.dispose();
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
