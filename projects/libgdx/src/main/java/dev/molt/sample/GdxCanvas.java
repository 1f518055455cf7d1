package dev.molt.sample;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.graphics.GL20;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.GlyphLayout;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.EarClippingTriangulator;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Matrix4;
import com.badlogic.gdx.utils.Disposable;
import com.badlogic.gdx.utils.ShortArray;
import dev.molt.Color;
import dev.molt.host.TransformingCanvas;
import org.joml.Matrix3x2fc;
import org.joml.Vector2f;
import org.joml.Vector2fc;

/** Molt's canvas on libGDX's sprite batch and shape renderer. All text is in libGDX's built-in font. */
final class GdxCanvas implements TransformingCanvas, Disposable {
    private static final int SEGMENTS = 48;
    private static final float FONT_SIZE = 15;

    private final Textures textures;
    private final SpriteBatch batch = new SpriteBatch();
    private final ShapeRenderer shapes = new ShapeRenderer();
    private final BitmapFont font = new BitmapFont(true);
    private final GlyphLayout layout = new GlyphLayout();
    private final EarClippingTriangulator triangulator = new EarClippingTriangulator();
    private final Matrix4 transform = new Matrix4();

    GdxCanvas(Textures textures) {
        this.textures = textures;
        font.setUseIntegerPositions(false);
        font.getRegion().getTexture().setFilter(Texture.TextureFilter.Linear, Texture.TextureFilter.Linear);
    }

    void begin(Matrix4 projection) {
        batch.setProjectionMatrix(projection);
        shapes.setProjectionMatrix(projection);
    }

    /** Sends what is waiting to the screen. */
    void end() {
        if (batch.isDrawing()) {
            batch.end();
        }
        if (shapes.isDrawing()) {
            shapes.end();
        }
    }

    @Override
    public void setTransform(Matrix3x2fc toView) {
        end();
        toView.get4x4(transform.val);
        batch.setTransformMatrix(transform);
        shapes.setTransformMatrix(transform);
    }

    @Override
    public void rect(float x, float y, float width, float height, Color color) {
        shapes(color).rect(x, y, width, height);
    }

    @Override
    public void roundRect(float x, float y, float width, float height, float radius, Color color) {
        float r = MathUtils.clamp(radius, 0, Math.min(width, height) / 2);
        shapes(color).rect(x + r, y, width - 2 * r, height);
        shapes.rect(x, y + r, r, height - 2 * r);
        shapes.rect(x + width - r, y + r, r, height - 2 * r);
        shapes.arc(x + width - r, y + height - r, r, 0, 90, SEGMENTS / 4);
        shapes.arc(x + r, y + height - r, r, 90, 90, SEGMENTS / 4);
        shapes.arc(x + r, y + r, r, 180, 90, SEGMENTS / 4);
        shapes.arc(x + width - r, y + r, r, 270, 90, SEGMENTS / 4);
    }

    @Override
    public void rectOutline(float x, float y, float width, float height, float thickness, Color color) {
        float half = thickness / 2;
        shapes(color).rect(x - half, y - half, width + thickness, thickness);
        shapes.rect(x - half, y + height - half, width + thickness, thickness);
        shapes.rect(x - half, y + half, thickness, height - thickness);
        shapes.rect(x + width - half, y + half, thickness, height - thickness);
    }

    @Override
    public void circle(float x, float y, float radius, Color color) {
        shapes(color).circle(x, y, radius, SEGMENTS);
    }

    @Override
    public void circleOutline(float x, float y, float radius, float thickness, Color color) {
        float outer = radius + thickness / 2;
        float inner = Math.max(0, radius - thickness / 2);
        for (int i = 0; i < SEGMENTS; i++) {
            float x1 = MathUtils.cosDeg(360f * i / SEGMENTS);
            float y1 = MathUtils.sinDeg(360f * i / SEGMENTS);
            float x2 = MathUtils.cosDeg(360f * (i + 1) / SEGMENTS);
            float y2 = MathUtils.sinDeg(360f * (i + 1) / SEGMENTS);
            shapes(color)
                    .triangle(
                            x + x1 * inner,
                            y + y1 * inner,
                            x + x1 * outer,
                            y + y1 * outer,
                            x + x2 * outer,
                            y + y2 * outer);
            shapes.triangle(
                    x + x1 * inner, y + y1 * inner, x + x2 * inner, y + y2 * inner, x + x2 * outer, y + y2 * outer);
        }
    }

    @Override
    public void line(float x1, float y1, float x2, float y2, float thickness, Color color) {
        float degrees = (float) Math.toDegrees(Math.atan2(y2 - y1, x2 - x1));
        shapes(color).rectLine(x1, y1, x2, y2, thickness);
        shapes.arc(x1, y1, thickness / 2, degrees + 90, 180, SEGMENTS / 4);
        shapes.arc(x2, y2, thickness / 2, degrees - 90, 180, SEGMENTS / 4);
    }

    @Override
    public void polygon(float[] corners, Color color) {
        ShortArray triangles = triangulator.computeTriangles(corners);
        for (int i = 0; i < triangles.size; i += 3) {
            int a = 2 * triangles.get(i);
            int b = 2 * triangles.get(i + 1);
            int c = 2 * triangles.get(i + 2);
            shapes(color).triangle(corners[a], corners[a + 1], corners[b], corners[b + 1], corners[c], corners[c + 1]);
        }
    }

    @Override
    public void text(String text, float x, float y, float size, Color color, Align align) {
        if (size > 0) {
            font.setColor(color.r(), color.g(), color.b(), color.a());
            float left = x - textWidth(text, size) * align.ordinal() / 2;
            font.draw(batch(Color.WHITE), text, left, y - font.getCapHeight());
        }
    }

    @Override
    public float textWidth(String text, float size) {
        if (size <= 0) {
            return 0;
        }
        font.getData().setScale(size / FONT_SIZE);
        layout.setText(font, text);
        return layout.width;
    }

    @Override
    public void image(String asset, float x, float y) {
        Texture texture = textures.get(asset);
        image(asset, x, y, texture.getWidth(), texture.getHeight());
    }

    @Override
    public void image(String asset, float x, float y, float width, float height) {
        batch(Color.WHITE).draw(textures.get(asset), x, y, width, height, 0f, 0f, 1f, 1f);
    }

    @Override
    public void image(
            String asset,
            float sx,
            float sy,
            float sw,
            float sh,
            float x,
            float y,
            float width,
            float height,
            Color tint) {
        Texture sheet = textures.get(asset);
        float across = sheet.getWidth();
        float down = sheet.getHeight();
        batch(tint).draw(sheet, x, y, width, height, sx / across, sy / down, (sx + sw) / across, (sy + sh) / down);
    }

    @Override
    public Vector2fc imageSize(String asset) {
        Texture texture = textures.get(asset);
        return new Vector2f(texture.getWidth(), texture.getHeight());
    }

    @Override
    public boolean hasImage(String asset) {
        return textures.isGood(asset);
    }

    @Override
    public void dispose() {
        batch.dispose();
        shapes.dispose();
        font.dispose();
    }

    /** Only one of the shape renderer and the batch may be drawing at a time. */
    private ShapeRenderer shapes(Color color) {
        if (!shapes.isDrawing()) {
            end();
            Gdx.gl.glEnable(GL20.GL_BLEND);
            Gdx.gl.glBlendFunc(GL20.GL_SRC_ALPHA, GL20.GL_ONE_MINUS_SRC_ALPHA);
            shapes.begin(ShapeRenderer.ShapeType.Filled);
        }
        shapes.setColor(color.r(), color.g(), color.b(), color.a());
        return shapes;
    }

    private SpriteBatch batch(Color tint) {
        if (!batch.isDrawing()) {
            end();
            batch.begin();
        }
        batch.setColor(tint.r(), tint.g(), tint.b(), tint.a());
        return batch;
    }
}
