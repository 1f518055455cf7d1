package dev.molt.internal.editor.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.command.Completion;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Verb;
import dev.molt.internal.control.command.Words;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.report.MemoryReserve;
import java.io.IOError;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.Candidate;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.ParsedLine;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalExt;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStyle;
import org.jline.utils.ShutdownHooks;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** The console of a terminal: line editing, history and completion, with all output above the line being typed. */
final class PromptConsole implements Console {
    /** The exit code of a JVM that Ctrl-C (SIGINT) has ended. */
    private static final int INTERRUPTED = 130;

    private static final long CLOSE_SECONDS = 2;

    /** This strong reference keeps the logger from being garbage collected, which would reset its level. */
    private static final Logger JLINE_LOG = Logger.getLogger("org.jline");

    private final Streams streams;
    private final Terminal terminal;
    private final LineReader reader;
    private final Printer printer = new Printer(this::draw);
    private final boolean coloured =
            System.getenv().getOrDefault("NO_COLOR", "").isEmpty();
    private final boolean errorsRedirected;

    /** Held while a line is being typed, which is when the terminal is in raw mode. */
    private final ReentrantLock editing = new ReentrantLock();

    private volatile @Nullable Thread typist;
    private volatile @Nullable Completion completion;
    private volatile @Nullable CommandRunner answering;
    private volatile boolean closed;

    private PromptConsole(Streams streams, Terminal terminal, Project project) {
        this.streams = streams;
        this.terminal = terminal;
        errorsRedirected =
                terminal instanceof TerminalExt system && !system.getProvider().isSystemStream(SystemStream.Error);
        reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("molt")
                .parser((line, cursor, context) -> TypedLine.of(line, cursor))
                .completer((unused, line, candidates) -> complete(line, candidates))
                .history(new PromptHistory(project))
                .variable(LineReader.HISTORY_FILE, project.state().resolve("history"))
                .option(LineReader.Option.HISTORY_TIMESTAMPED, false)
                // JLine's history expansion and escaping would change the '!', backslashes and spaces of a value.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .option(LineReader.Option.INSERT_TAB, false)
                .option(LineReader.Option.COMPLETE_MATCHER_TYPO, false)
                .build();
        reader.getKeyMaps().replaceAll((name, keys) -> withPlainBackslash(keys));
        if (!coloured) {
            reader.setVariable(LineReader.COMPLETION_STYLE_STARTING, "fg:default");
        }
    }

    /** Opens the console, or returns null if JLine does not support this terminal. */
    static @Nullable Console open(Streams streams, Project project) {
        // Otherwise JLine would log a stack trace at each typed line if the history file is read-only.
        JLINE_LOG.setLevel(Level.OFF);
        // JLine runs its shutdown tasks in the order of registration. Register this one before building the terminal,
        // so that it erases the prompt before JLine closes the terminal.
        Farewell farewell = ShutdownHooks.add(new Farewell());
        Terminal terminal;
        try {
            terminal = TerminalBuilder.builder()
                    .system(true)
                    .systemOutput(TerminalBuilder.SystemOutput.SysOut)
                    .encoding(UTF_8)
                    .stdinEncoding(UTF_8)
                    .stdoutEncoding(UTF_8)
                    .ffm(false)
                    .dumb(false)
                    .nativeSignals(false)
                    // JLine would query the terminal for grapheme cluster support, and so discard any keys that the
                    // user has already typed.
                    .graphemeCluster(false)
                    .build();
        } catch (IOException | IOError | IllegalStateException unsupported) {
            return null;
        }
        PromptConsole console = new PromptConsole(streams, terminal, project);
        farewell.console = console;
        console.takeOver();
        return console;
    }

    /**
     * Copies the key map without the bindings that begin with a literal backslash and E. JLine binds the mouse's escape
     * sequence that way, and so loses a backslash that is typed before an accented letter. Unbinding it is not enough,
     * as the backslash would remain a prefix in the map.
     */
    private static KeyMap<Binding> withPlainBackslash(KeyMap<Binding> keys) {
        KeyMap<Binding> copy = new KeyMap<>();
        copy.setUnicode(keys.getUnicode());
        copy.setNomatch(keys.getNomatch());
        copy.setAmbiguousTimeout(keys.getAmbiguousTimeout());
        keys.getBoundKeys().forEach((sequence, binding) -> {
            if (!sequence.startsWith("\\E")) {
                copy.bind(binding, sequence);
            }
        });
        return copy;
    }

    private void takeOver() {
        // After reading each line, JLine restores the terminal's previous Ctrl-C handler. If none were set here, Ctrl-C
        // would then end the JVM without running the shutdown hooks.
        terminal.handle(Terminal.Signal.INT, signal -> interrupt());
        // While a command runs, the terminal is not in raw mode, so Ctrl-C is a real signal. JLine is configured not to
        // handle it.
        Signals.register("INT", this::interrupt);
        printer.start();
        System.setOut(printer.newStream());
        System.setErr(errorsRedirected ? streams.err() : printer.newStream());
    }

    /**
     * Handles Ctrl-C. It cancels a running {@code rerun} command, and otherwise exits. The user has no other way to
     * cancel from the prompt, which reads no input while a command runs.
     */
    private void interrupt() {
        CommandRunner commands = answering;
        if (commands == null
                || commands.history().rerunTarget().isEmpty()
                || !commands.run(Command.Simple.PAUSE).ok()) {
            System.exit(INTERRUPTED);
        }
    }

    @Override
    public void show(Log.Entry entry) {
        // Leave out the stack trace, which would scroll what the user was reading off the screen.
        String text = Printable.text(entry.summary()) + (entry.stack().isEmpty() ? "" : " Type 'log' for the stack.");
        switch (entry.level()) {
            case INFO -> report(text, AttributedStyle.DEFAULT);
            case WARNING -> report(text, AttributedStyle.DEFAULT.foreground(AttributedStyle.YELLOW));
            case ERROR -> report(text, AttributedStyle.DEFAULT.foreground(AttributedStyle.RED));
        }
    }

    @Override
    public void read(CommandRunner commands) {
        completion = new Completion(commands.project());
        typist = Thread.currentThread();
        answering = commands;
        for (boolean ranOut = false; ; ranOut = true) {
            try {
                if (ranOut) {
                    print(CommandRunner.OUT_OF_MEMORY);
                }
                answerLines(commands);
                return;
            } catch (OutOfMemoryError full) {
                MemoryReserve.makeRoom();
            }
        }
    }

    private void print(Reply reply) {
        if (reply.ok()) {
            printer.println(reply.render(false));
        } else {
            report(reply.render(false), AttributedStyle.DEFAULT.foreground(AttributedStyle.RED));
        }
        printer.flush();
    }

    private void answerLines(CommandRunner commands) {
        for (String typed = nextLine(); typed != null; typed = nextLine()) {
            // A paste may hold several commands.
            for (String line : typed.lines().filter(each -> !each.isBlank()).toList()) {
                Reply reply = line.getBytes(UTF_8).length > Words.MAX_BYTES
                        ? Reply.failure(Words.TOO_LONG)
                        : commands.execute(() -> Words.ofLine(line));
                print(reply);
                if (reply.endsEngine()) {
                    commands.quit();
                    return;
                }
            }
        }
    }

    /** Leaves the terminal in the modes it was found in. What is printed later still appears. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            stopEditing();
        }
        printer.flush();
    }

    private void stopEditing() {
        Thread thread = typist;
        if (thread != null && editing.isLocked()) {
            thread.interrupt();
            try {
                if (editing.tryLock(CLOSE_SECONDS, TimeUnit.SECONDS)) {
                    editing.unlock();
                }
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }

    /** Reads a line at the prompt. Returns null if the console is closed or the terminal is gone. */
    private @Nullable String nextLine() {
        editing.lock();
        try {
            return closed
                    ? null
                    : reader.readLine(paint("molt> ", AttributedStyle.BOLD.foreground(AttributedStyle.CYAN)));
        } catch (EndOfFileException controlD) {
            return closed ? null : Verb.QUIT.word();
        } catch (IOError | IllegalStateException terminalGone) {
            // The terminal is gone. Stop reading, but let the game play on, as at the end of piped input.
            return null;
        } catch (UserInterruptException controlC) {
            Thread.interrupted();
        } finally {
            editing.unlock();
        }
        if (!closed) {
            System.exit(INTERRUPTED);
        }
        return null;
    }

    private void complete(ParsedLine line, List<Candidate> candidates) {
        Completion source = completion;
        if (source != null) {
            for (Completion.Choice choice : source.choices(line.words())) {
                candidates.add(new Candidate(choice.text(), choice.text(), null, null, null, null, choice.endsWord()));
            }
        }
    }

    private void report(String text, AttributedStyle style) {
        if (errorsRedirected) {
            streams.err().println(text);
        } else {
            printer.println(paint(text, style));
        }
    }

    private String paint(String text, AttributedStyle style) {
        return coloured ? new AttributedString(text, style).toAnsi() : text;
    }

    private void draw(String lines) {
        try {
            if (!closed || editing.isLocked()) {
                reader.printAbove(lines);
                return;
            }
        } catch (IOError | RuntimeException terminalGone) {
            // The terminal is gone, so fall through to standard output, which never throws. An exception would end the
            // Printer's thread, and every thread that waits for it to print would hang.
        }
        streams.out().print(lines);
        streams.out().flush();
    }

    private static final class Farewell implements ShutdownHooks.Task {
        private volatile @Nullable Console console;

        @Override
        public void run() {
            Console open = console;
            if (open != null) {
                open.close();
            }
        }
    }
}
