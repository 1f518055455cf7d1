package dev.molt.internal.history;

import dev.molt.internal.graph.ObjectKind;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.CharArrayReader;
import java.io.CharArrayWriter;
import java.io.Closeable;
import java.io.StringReader;
import java.io.StringWriter;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Says which of the JDK's objects are data in memory, and so can go back in time. */
final class JdkState {
    private static final Set<String> PACKAGES = Set.of(
            "java.lang",
            "java.util",
            "java.util.concurrent.atomic",
            "java.util.function",
            "java.util.random",
            "java.util.regex",
            "java.util.stream",
            "java.awt.geom",
            "java.beans",
            "java.text",
            "javax.swing.undo",
            "sun.util.calendar",
            "com.sun.org.apache.xerces.internal.dom");

    /**
     * The JDK's classes, beyond those in {@link #PACKAGES}, whose objects a snapshot copies and restores. Their
     * subclasses count too. They are given by name, so that a game which draws nothing does not load AWT.
     */
    private static final Set<String> CLASSES = Set.of(
            "java.awt.Point",
            "java.awt.Rectangle",
            "java.awt.Dimension",
            "java.awt.Polygon",
            "java.awt.Insets",
            "java.awt.image.BufferedImage",
            "java.awt.image.Raster",
            "java.awt.image.DataBuffer",
            "sun.java2d.SunGraphics2D",
            "sun.awt.image.BufImgSurfaceData",
            "java.io.StreamTokenizer",
            "java.lang.ref.SoftReference",
            "java.lang.reflect.Proxy",
            "java.nio.Buffer",
            "java.security.MessageDigestSpi",
            "java.text.BreakIterator",
            "java.util.concurrent.CopyOnWriteArrayList$COWIterator",
            "java.util.zip.CRC32",
            "java.util.zip.CRC32C",
            "java.util.zip.Adler32",
            "javax.swing.event.EventListenerList",
            "javax.swing.tree.DefaultMutableTreeNode");

    private static final Set<Class<?>> STREAMS_IN_MEMORY = Set.of(
            ByteArrayInputStream.class,
            ByteArrayOutputStream.class,
            CharArrayReader.class,
            CharArrayWriter.class,
            StringReader.class,
            StringWriter.class);

    /** Streams that pass data on to another stream. They are in memory if that one is. */
    private static final Set<String> STREAM_WRAPPERS = Set.of(
            "java.io.BufferedInputStream",
            "java.io.BufferedOutputStream",
            "java.io.BufferedReader",
            "java.io.BufferedWriter",
            "java.io.DataInputStream",
            "java.io.DataOutputStream",
            "java.io.InputStreamReader",
            "java.io.OutputStreamWriter",
            "java.io.LineNumberReader",
            "java.io.PrintWriter",
            "java.io.PushbackInputStream",
            "java.io.PushbackReader",
            "java.util.Formatter",
            "java.util.Scanner",
            "sun.nio.cs.StreamDecoder",
            "sun.nio.cs.StreamEncoder");

    /**
     * The package of the JDK's classes that implement {@code Random.ints()}. It is looked up at run time, as it may
     * differ between JDK versions.
     */
    private static final String RANDOM_STREAMS =
            new Random(0).ints().spliterator().getClass().getPackageName();

    private JdkState() {}

    /** Whether the fields that this class of the JDK declares are data. Streams are decided by {@link #isStream}. */
    static boolean isData(Class<?> type) {
        return PACKAGES.contains(type.getPackageName())
                || type.getPackageName().equals(RANDOM_STREAMS)
                || RandomGenerator.class.isAssignableFrom(type) && !SecureRandom.class.isAssignableFrom(type)
                || type.getPackageName().equals("java.util.concurrent")
                        && (Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))
                || Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                        .anyMatch(each -> CLASSES.contains(each.getName()));
    }

    /** Whether the class is a stream whose objects may lie wholly in memory. */
    static boolean isStream(Class<?> type) {
        // On JDK 25, a StringReader keeps its position in an anonymous class of Reader.
        return STREAMS_IN_MEMORY.contains(type)
                || STREAM_WRAPPERS.contains(type.getName())
                || type.getName().startsWith("java.io.Reader$");
    }

    /**
     * Whether the object is a stream of a class that {@link #isStream} accepts, but reads or writes something outside
     * memory, such as a file or a socket.
     */
    static boolean isStreamToOutside(Object object) {
        return object instanceof Closeable && isStream(object.getClass()) && !isInMemory(object);
    }

    static boolean isInMemory(Object stream) {
        return isStream(stream.getClass())
                && ObjectKind.stateFields(stream.getClass()).stream()
                        .filter(field -> field.isReference() && !field.name().equals("lock"))
                        .map(field -> field.get(stream))
                        .allMatch(inner -> !(inner instanceof Closeable) || isInMemory(inner));
    }
}
