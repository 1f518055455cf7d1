package dev.molt.internal.reload.runtime;

import dev.molt.internal.graph.access.OpenField;
import java.io.Closeable;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.Reader;
import java.nio.channels.Channel;
import java.util.List;
import java.util.Scanner;
import org.jspecify.annotations.Nullable;

/** Follows a stream, reader or writer through its wrappers, to find out whether it ends outside the JVM. */
final class StreamEnds {
    private static final int MOST_WRAPPERS = 10;
    private static final OpenField DESCRIPTOR = OpenField.of(FileOutputStream.class, "fd");

    /** The fields in which the JDK's wrappers keep what they wrap. */
    private static final ClassValue<List<OpenField>> INNER_STREAMS = new ClassValue<>() {
        @Override
        protected List<OpenField> computeValue(Class<?> type) {
            if (type.getClassLoader() != null) {
                return get(type.getSuperclass());
            }
            return OpenField.instanceFieldsOf(type).stream()
                    .filter(field -> Closeable.class.isAssignableFrom(field.type())
                            || field.type() == Appendable.class
                            || field.type() == Readable.class)
                    .toList();
        }
    };

    private StreamEnds() {}

    static OutsideWatch.Use useOf(@Nullable Object stream) {
        if (!endsOutside(stream, 0)) {
            return OutsideWatch.Use.NONE;
        }
        boolean onlyReads = stream instanceof InputStream || stream instanceof Reader || stream instanceof Scanner;
        return onlyReads ? OutsideWatch.Use.READ : OutsideWatch.Use.EFFECT;
    }

    /**
     * Whether the stream, or one that it wraps, is connected to a file, a channel or the network. The console does not
     * count, as a jump in time discards what is printed.
     */
    private static boolean endsOutside(@Nullable Object stream, int depth) {
        if (!(stream instanceof Closeable) || stream == System.out || stream == System.err || depth > MOST_WRAPPERS) {
            return false;
        } else if (stream instanceof FileOutputStream) {
            Object descriptor = DESCRIPTOR.get(stream);
            return descriptor != FileDescriptor.out && descriptor != FileDescriptor.err;
        } else if (stream instanceof FileInputStream
                || stream instanceof Channel
                || stream.getClass().getPackageName().equals("java.net")
                || stream.getClass().getName().startsWith("sun.net.")
                || stream.getClass().getName().startsWith("sun.nio.ch.")) {
            return true;
        }
        for (OpenField inner : INNER_STREAMS.get(stream.getClass())) {
            if (endsOutside(inner.get(stream), depth + 1)) {
                return true;
            }
        }
        return false;
    }
}
