package dev.molt.internal.control.protocol;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.report.MoltException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HexFormat;
import java.util.Map;

/**
 * Where a project's engine listens: a Unix domain socket in a short folder that only its owner can enter. It is named
 * by a hash of the project's real path, which may itself be too long for a socket.
 */
public record ControlAddress(Path socket, Path lock) {
    public static ControlAddress of(Path realProjectPath) {
        Path folder = Path.of(
                System.getProperty("java.io.tmpdir"),
                "molt-" + hash(System.getProperty("user.name")).substring(8));
        String name = hash(realProjectPath.toString());
        return new ControlAddress(folder.resolve(name + ".sock"), folder.resolve(name + ".lock"));
    }

    /** Makes the folder if need be, and refuses one that somebody else could have prepared. */
    void prepareFolder() throws IOException {
        Path folder = requireNonNull(socket.getParent());
        if (!folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Files.createDirectories(folder);
            return;
        }
        try {
            Files.createDirectory(
                    folder, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
        } catch (FileAlreadyExistsException e) {
            requirePrivateFolder();
        }
    }

    void requirePrivateFolder() throws IOException {
        Path folder = requireNonNull(socket.getParent());
        if (folder.getFileSystem().supportedFileAttributeViews().contains("unix")) {
            Map<String, Object> found =
                    Files.readAttributes(folder, "unix:uid,mode,isDirectory", LinkOption.NOFOLLOW_LINKS);
            boolean ours = Integer.toUnsignedLong((Integer) requireNonNull(found.get("uid")))
                    == new com.sun.security.auth.module.UnixSystem().getUid();
            // For a user without a name, the JDK reports root's id; nobody but root can then enter another's folder
            // anyway.
            boolean nameless = System.getProperty("user.name").equals("?");
            if (!(ours || nameless)
                    || !Boolean.TRUE.equals(found.get("isDirectory"))
                    || ((Integer) requireNonNull(found.get("mode")) & 0077) != 0) {
                throw new MoltException(
                        folder + " must be a folder of your own that nobody else can enter. Remove it, and try again.");
            }
        }
    }

    /** FNV-1a: a cryptographic digest would double the time that a one-line command takes. */
    private static String hash(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return HexFormat.of().toHexDigits(hash);
    }
}
