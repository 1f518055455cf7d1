package dev.molt.internal.editor.console;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Finds out about the process's terminal without JLine, which takes about 0.15 s to open one. */
final class Tty {
    private static final Path PROCESS = Path.of("/proc/self");
    private static final boolean WINDOWS = File.separatorChar == '\\';
    private static final long POLL_MILLIS = 250;

    private Tty() {}

    /**
     * Whether input and output are both a terminal whose TERM is not "dumb". An unset TERM is accepted, as cmd and
     * PowerShell set none.
     */
    static boolean canEditLines() {
        return !type().startsWith("dumb") && isTerminal();
    }

    /**
     * Whether a spinner can be drawn: standard error must be a capable terminal, and the process must be in the
     * foreground.
     */
    static boolean canRedrawErrors() throws InterruptedException {
        // Unlike canEditLines(), require TERM to be set. Windows consoles set none, and by default they would show the
        // spinner's escape sequences as text.
        return !type().isEmpty()
                && !type().startsWith("dumb")
                && (hasProcessFolder() ? isTerminal(2) : isErrorTerminalToSh())
                && !isInputInBackground();
    }

    /**
     * Whether this process is a background job of its terminal, as after {@code molt run &}. Reading input or changing
     * the terminal's modes would then make the system suspend the whole process.
     */
    static boolean isInputInBackground() {
        try {
            if (!hasProcessFolder()) {
                return !WINDOWS && isTerminal() && isBackgroundToPs();
            }
            if (!isTerminal(0)) {
                return false;
            }
            String stat = Files.readString(PROCESS.resolve("stat"), ISO_8859_1);
            // In /proc/self/stat, the fields after the program's name are: state, parent, process group, session,
            // terminal, and the terminal's foreground process group.
            String[] fields = stat.substring(stat.lastIndexOf(')') + 2).split(" ");
            return isBackground(fields[2], fields[5]);
        } catch (IOException unknown) {
            return false;
        }
    }

    /** Wraps the input so that a read waits until the process is in the foreground, as after the shell's {@code fg}. */
    static InputStream onceInForeground(InputStream input) {
        return new FilterInputStream(input) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                try {
                    while (isInputInBackground()) {
                        Thread.sleep(POLL_MILLIS);
                    }
                } catch (InterruptedException e) {
                    throw new InterruptedIOException();
                }
                return super.read(bytes, offset, length);
            }
        };
    }

    private static String type() {
        return System.getenv().getOrDefault("TERM", "");
    }

    private static boolean hasProcessFolder() {
        return !WINDOWS && Files.exists(PROCESS);
    }

    private static boolean isErrorTerminalToSh() throws InterruptedException {
        try {
            Process test = new ProcessBuilder("sh", "-c", "test -t 2")
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            return test.waitFor() == 0;
        } catch (IOException noShell) {
            return false;
        }
    }

    private static boolean isBackgroundToPs() throws IOException {
        String pid = Long.toString(ProcessHandle.current().pid());
        Process ps = new ProcessBuilder("ps", "-o", "pgid=", "-o", "tpgid=", "-p", pid).start();
        String[] groups = new String(ps.getInputStream().readAllBytes(), ISO_8859_1)
                .strip()
                .split("\\s+");
        return groups.length == 2 && isBackground(groups[0], groups[1]);
    }

    private static boolean isBackground(String group, String foreground) {
        return foreground.matches("[1-9]\\d*") && !foreground.equals(group);
    }

    private static boolean isTerminal(int descriptor) {
        try {
            Path device = Files.readSymbolicLink(PROCESS.resolve("fd/" + descriptor));
            return device.toString().matches("/dev/(pts/.*|tty.*|console)");
        } catch (IOException closed) {
            return false;
        }
    }

    private static boolean isTerminal() {
        // Prefer /proc, because on newer JDKs System.console() loads the JDK's own copy of JLine.
        if (hasProcessFolder()) {
            return isTerminal(0) && isTerminal(1);
        }
        java.io.Console console = System.console();
        try {
            // Java 22 to 24 return a console even for pipes, so ask isTerminal(). It is new in 22, hence the
            // reflection.
            return console != null
                    && (boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException olderJava) {
            return true;
        }
    }
}
