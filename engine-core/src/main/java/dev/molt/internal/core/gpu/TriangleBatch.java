package dev.molt.internal.core.gpu;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import org.lwjgl.sdl.SDLRender;
import org.lwjgl.system.MemoryUtil;

/** Gathers triangles that share a texture, and hands them to SDL in one call. */
final class TriangleBatch {
    /** A vertex is x and y, the four parts of a premultiplied colour, and u and v. */
    private static final int FLOATS = 8;

    private static final int STRIDE = FLOATS * Float.BYTES;

    /** A batch ends once it has this many vertices, so that its arrays stay small. */
    private static final int FULL = 1 << 15;

    private final long renderer;
    private float[] vertices = new float[1024 * FLOATS];
    private int[] indices = new int[1024];

    // SDL reads these copies. Filling an array and copying it once is faster than writing to a buffer.
    private FloatBuffer nativeVertices = offHeap(0).asFloatBuffer();
    private IntBuffer nativeIndices = offHeap(0).asIntBuffer();

    private int vertexCount;
    private int indexCount;
    private long texture;
    private int drawCalls;
    private float red;
    private float green;
    private float blue;
    private float alpha;

    TriangleBatch(long renderer) {
        this.renderer = renderer;
    }

    /** Discards any triangles left over from a frame that failed, and resets the count of draw calls. */
    void reset() {
        vertexCount = 0;
        indexCount = 0;
        drawCalls = 0;
    }

    int drawCalls() {
        return drawCalls;
    }

    /** Sets the colour of the vertices that follow to the four numbers from that index on. */
    void setColor(float[] values, int at) {
        red = values[at];
        green = values[at + 1];
        blue = values[at + 2];
        alpha = values[at + 3];
    }

    /**
     * Begins a shape or image, and returns the index that its first vertex will get. If the texture differs or the
     * batch is full, the batch is drawn first, so that no shape is split between two batches.
     */
    int begin(long withTexture) {
        if (withTexture != texture || vertexCount >= FULL) {
            flush();
            texture = withTexture;
        }
        return vertexCount;
    }

    /**
     * Adds a vertex at x, y with the texture coordinates u, v. Its colour is the current one times {@code coverage},
     * which is from 0 to 1.
     */
    void vertex(double x, double y, double u, double v, float coverage) {
        int at = vertexCount++ * FLOATS;
        if (at == vertices.length) {
            vertices = Arrays.copyOf(vertices, 2 * at);
        }
        float[] into = vertices;
        into[at] = (float) x;
        into[at + 1] = (float) y;
        into[at + 2] = red * coverage;
        into[at + 3] = green * coverage;
        into[at + 4] = blue * coverage;
        into[at + 5] = alpha * coverage;
        into[at + 6] = (float) u;
        into[at + 7] = (float) v;
    }

    void triangle(int first, int second, int third) {
        if (indexCount + 3 > indices.length) {
            indices = Arrays.copyOf(indices, 2 * indices.length);
        }
        indices[indexCount++] = first;
        indices[indexCount++] = second;
        indices[indexCount++] = third;
    }

    /** Adds a quad as two triangles. Pass the indexes of its vertices in order around its edge. */
    void quad(int first, int second, int third, int fourth) {
        triangle(first, second, third);
        triangle(first, third, fourth);
    }

    void flush() {
        if (indexCount > 0) {
            if (nativeVertices.capacity() < vertices.length) {
                nativeVertices = offHeap(vertices.length).asFloatBuffer();
            }
            if (nativeIndices.capacity() < indices.length) {
                nativeIndices = offHeap(indices.length).asIntBuffer();
            }
            long xy = MemoryUtil.memAddress0(nativeVertices.put(0, vertices, 0, vertexCount * FLOATS));
            long order = MemoryUtil.memAddress0(nativeIndices.put(0, indices, 0, indexCount));
            long color = xy + 2 * Float.BYTES;
            long uv = xy + 6 * Float.BYTES;
            drawCalls++;
            GpuException.check(
                    SDLRender.nSDL_RenderGeometryRaw(
                            renderer,
                            texture,
                            xy,
                            STRIDE,
                            color,
                            STRIDE,
                            uv,
                            STRIDE,
                            vertexCount,
                            order,
                            indexCount,
                            Integer.BYTES),
                    "draw");
        }
        vertexCount = 0;
        indexCount = 0;
    }

    private static ByteBuffer offHeap(int numbers) {
        return ByteBuffer.allocateDirect(numbers * Integer.BYTES).order(ByteOrder.nativeOrder());
    }
}
