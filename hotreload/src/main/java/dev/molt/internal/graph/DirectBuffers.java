package dev.molt.internal.graph;

import dev.molt.internal.graph.access.OpenField;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;

/**
 * Copies and restores the content of buffers that lie outside the heap. Nothing is copied for a slice or a view, as its
 * bytes belong to the buffer that it refers to.
 */
public final class DirectBuffers {
    static final Class<?> TYPE = ByteBuffer.allocateDirect(0).getClass();

    private static final OpenField VIEWED = OpenField.of(TYPE, "att");
    private static final OpenField CLEANER = OpenField.of(TYPE, "cleaner");
    private static final OpenField FILE = OpenField.of(MappedByteBuffer.class, "fd");

    private DirectBuffers() {}

    /** Whether the memory belongs to a file or to native code, which may free it at any time. */
    public static boolean isForeign(ByteBuffer buffer) {
        return buffer.isDirect() && VIEWED.get(buffer) == null && !ownsMemory(buffer);
    }

    static byte[] copy(ByteBuffer buffer) {
        if (!ownsMemory(buffer)) {
            return new byte[0];
        }
        byte[] content = new byte[buffer.capacity()];
        buffer.duplicate().clear().get(content);
        return content;
    }

    static void restore(ByteBuffer buffer, byte[] content) {
        if (content.length > 0) {
            buffer.duplicate().clear().put(content);
        }
    }

    private static boolean ownsMemory(ByteBuffer buffer) {
        return CLEANER.get(buffer) != null && FILE.get(buffer) == null;
    }
}
