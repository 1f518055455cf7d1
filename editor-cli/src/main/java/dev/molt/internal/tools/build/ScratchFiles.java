package dev.molt.internal.tools.build;

import java.util.regex.Pattern;

/**
 * Recognises the temporary and backup files that editors, file managers and Molt leave behind. A name that is merely
 * unusual, such as {@code #1.txt}, does not match, because it may belong to an asset.
 */
final class ScratchFiles {
    static final String REASON = "it has the name of a backup or scratch file. If the game needs it, rename it";

    private static final Pattern NAMES = Pattern.compile(
            String.join(
                    "|",
                    // These are backups, and files left over from a version control merge.
                    ".+~|.+\\.(bak|orig|rej|blend\\d+)",
                    // Vim, Kate, Emacs, JetBrains' IDEs, GNOME and Krita write these while a file is open or being
                    // saved.
                    "\\..+\\.sw[a-p]|.+\\.(swp|kate-swp)|#.+#|\\.#.+|.+___jb_\\w+___|\\.goutputstream-.+|.+-autosave\\.kra",
                    // These are the lock files of office programs, and Tiled's list of open files.
                    "~\\$.+|\\.~lock\\..+#|.+\\.tiled-session",
                    // File managers write these.
                    "\\.DS_Store|\\._.+|__MACOSX|Thumbs\\.db|desktop\\.ini|\\.directory",
                    // An interrupted save leaves a file such as .door.tmp or door.png.tmp. The folder .molt is Molt's
                    // own.
                    "\\..*\\.tmp|.+\\.\\w+\\.tmp|\\.molt"),
            Pattern.CASE_INSENSITIVE);

    private ScratchFiles() {}

    /** Whether this is the name of a scratch file or folder. Pass a single name, not a path. */
    static boolean includes(String name) {
        return NAMES.matcher(name).matches();
    }
}
