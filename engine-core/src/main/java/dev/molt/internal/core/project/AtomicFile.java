package dev.molt.internal.core.project;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * Writes to a temporary file and then renames that, so that a reader or a crash sees either the old content or the new.
 * The file keeps its permissions, and a symbolic link to it stays a link.
 */
public final class AtomicFile {
    /**
     * How often a failed rename is retried on Windows. The retries take a second in all, so a script that saves a game
     * stays within its time limit.
     */
    private static final int RETRIES = 50;

    private static final long RETRY_MILLIS = 20;

    private AtomicFile() {}

    /**
     * Writes a file that can be generated again. It does not wait for the disk, so a power cut may lose the content.
     * Missing folders are created.
     */
    public static void write(Path file, byte[] content) throws IOException {
        Path target = Links.follow(file);
        Files.createDirectories(requireNonNull(target.getParent()));
        replace(target, content, channel -> {});
    }

    /**
     * As {@link #write(Path, byte[])}, but throws if the project's own folder was moved or deleted, instead of creating
     * it again.
     */
    public static void write(Project project, Path file, byte[] content) throws IOException {
        replace(prepare(project, file), content, channel -> {});
    }

    /** Writes a file that holds a user's work, such as a scene. The content is on the disk when this returns. */
    public static void writeSynced(Project project, Path file, byte[] content) throws IOException {
        Path target = prepare(project, file);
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

    private static Path prepare(Project project, Path file) throws IOException {
        Path target = Links.follow(file);
        project.makeFolder(requireNonNull(target.getParent()));
        return target;
    }

    private static void replace(Path file, byte[] content, Finish finish) throws IOException {
        Path aside = file.resolveSibling("." + Long.toHexString(new Random().nextLong()) + ".tmp");
        try {
            try (FileChannel channel =
                    FileChannel.open(aside, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                copyAccess(file, aside);
                ByteBuffer rest = ByteBuffer.wrap(content);
                while (rest.hasRemaining()) {
                    channel.write(rest);
                }
                finish.apply(channel);
            }
            move(aside, file);
        } finally {
            Files.deleteIfExists(aside);
        }
    }

    /**
     * Renames the temporary file over the real one. On Windows it retries, because a move fails there while either file
     * is open, and virus scanners and indexers open new files for a moment.
     */
    private static void move(Path aside, Path file) throws IOException {
        boolean windows = file.getFileSystem().getSeparator().equals("\\");
        for (int retries = windows ? RETRIES : 0; ; retries--) {
            try {
                Files.move(aside, file, StandardCopyOption.ATOMIC_MOVE);
                return;
            } catch (FileSystemException refused) {
                if (retries == 0 || Thread.currentThread().isInterrupted()) {
                    throw refused;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MILLIS));
            }
        }
    }

    private static void copyAccess(Path from, Path to) throws IOException {
        PosixFileAttributeView view = Files.getFileAttributeView(to, PosixFileAttributeView.class);
        if (view == null || !Files.isRegularFile(from)) {
            return;
        }
        PosixFileAttributes old = Files.readAttributes(from, PosixFileAttributes.class);
        // Set the permissions only if they differ. A file system on which all files have the same ones, such as FAT,
        // may refuse any attempt to set them.
        if (!old.permissions().equals(view.readAttributes().permissions())) {
            view.setPermissions(old.permissions());
        }
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException notAllowed) {
            // Only root may give a file to another user. If the old owner or group cannot be kept, the file simply
            // belongs to whoever saved it.
        }
    }
}
