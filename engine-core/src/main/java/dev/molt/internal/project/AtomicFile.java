package dev.molt.internal.project;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Random;

/** Writes a file aside and moves it into place, so that a reader or a crash sees the old content or the new. */
public final class AtomicFile {
    private AtomicFile() {}

    /** For what can be made again: the content may still be lost to a power cut. */
    public static void write(Path file, byte[] content) throws IOException {
        replace(file, content, channel -> {});
    }

    /** For people's work: the content is on the disk when this returns. */
    public static void writeSynced(Path file, byte[] content) throws IOException {
        Path target = Files.exists(file) ? file.toRealPath() : file;
        replace(target, content, channel -> channel.force(true));
        try (FileChannel folder = FileChannel.open(target.getParent())) {
            folder.force(true);
        } catch (IOException unsupported) {
            // Windows cannot open a folder, and makes the move durable by itself.
        }
    }

    private interface Finish {
        void apply(FileChannel channel) throws IOException;
    }

    private static void replace(Path file, byte[] content, Finish finish) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Path aside = folder.resolve("." + Long.toHexString(new Random().nextLong()) + ".tmp");
        try {
            try (FileChannel channel =
                    FileChannel.open(aside, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                ByteBuffer rest = ByteBuffer.wrap(content);
                while (rest.hasRemaining()) {
                    channel.write(rest);
                }
                finish.apply(channel);
            }
            Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(aside);
        }
    }
}
