package dev.molt.internal.control.protocol;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Map;

/**
 * The address of a project's running engine: a Unix domain socket in a folder that only its owner can enter. A socket's
 * path must be short, so the socket is named by a hash of the project's real path.
 */
public record ControlAddress(Path socket, Path lock) {
    /** A socket's path may have 104 bytes on macOS and 108 elsewhere, of which the JDK keeps two for itself. */
    private static final int MAX_SOCKET_BYTES = 102;

    public static ControlAddress of(Path realProjectPath) {
        String own = "molt-" + hash(System.getProperty("user.name")).substring(8);
        String name = hash(realProjectPath.toString());
        Path lock = Path.of(System.getProperty("java.io.tmpdir"), own, name + ".lock");
        Path socket = lock.resolveSibling(name + ".sock");
        if (socket.toString().getBytes(StandardCharsets.UTF_8).length > MAX_SOCKET_BYTES) {
            // The usual path is too long for a socket, so use a shorter folder. The name is a hash of the lock's path,
            // so engines with different locks never share a socket.
            String shortFolder = File.separatorChar == '/' ? "/tmp" : System.getProperty("user.home");
            socket = Path.of(shortFolder, own, hash(lock.toString()) + ".sock");
        }
        return new ControlAddress(socket, lock);
    }

    /** Whether the project has an engine that could not open its socket. */
    public boolean hasUnreachableEngine() {
        try {
            return ProcessHandle.of(Long.parseLong(Files.readString(unreachableEngine())))
                    .isPresent();
        } catch (IOException | NumberFormatException none) {
            return false;
        }
    }

    /**
     * The file in which an engine without a socket writes its process id. Clients read this instead of testing the
     * lock, as a test could make a starting engine fail to get it.
     */
    Path unreachableEngine() {
        return lock.resolveSibling(lock.getFileName() + ".pid");
    }

    /**
     * Creates the file's folder if it is missing. It throws if the folder belongs to another user, or if others can
     * enter it.
     */
    static void prepareFolderOf(Path file) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(folder);
            return;
        }
        try {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (FileAlreadyExistsException e) {
            requirePrivateFolderOf(file);
        }
    }

    static void requirePrivateFolderOf(Path file) throws IOException {
        Path folder = requireNonNull(file.getParent());
        if (folder.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            Map<String, Object> found =
                    Files.readAttributes(folder, "unix:uid,mode,isDirectory", LinkOption.NOFOLLOW_LINKS);
            boolean ours = Integer.toUnsignedLong((Integer) requireNonNull(found.get("uid")))
                    == new com.sun.security.auth.module.UnixSystem().getUid();
            // For a user without a name, the JDK reports root's id, so the owner cannot be checked. That is safe: only
            // root could enter another user's private folder.
            boolean nameless = System.getProperty("user.name").equals("?");
            if (!(ours || nameless)
                    || !Boolean.TRUE.equals(found.get("isDirectory"))
                    || ((Integer) requireNonNull(found.get("mode")) & 0077) != 0) {
                throw new MoltException(
                        folder + " must be a folder of your own that nobody else can enter. Remove it, and try again.");
            }
        }
    }

    /** Hashes with FNV-1a, because a cryptographic digest would double the time that a one-line command takes. */
    private static String hash(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return HexFormat.of().toHexDigits(hash);
    }
}
