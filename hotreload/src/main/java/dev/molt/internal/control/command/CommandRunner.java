package dev.molt.internal.control.command;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.control.document.Document;
import dev.molt.internal.core.report.MemoryReserve;
import dev.molt.internal.core.script.Failure;
import dev.molt.internal.history.History;
import dev.molt.internal.reload.LiveProject;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs commands for the prompt, the socket, the windows and replays. Call it on any thread but the game's, as it posts
 * work to that thread and waits for it.
 */
public final class CommandRunner {
    /** This reply is built in advance, as there may be no memory to build it when it is needed. */
    public static final Reply OUT_OF_MEMORY =
            Reply.failure("The command ran out of memory, and may be partly done. " + MemoryReserve.REMEDY + ".");

    private static final Reply NOT_A_CHANGE = Reply.misuse("It is not a command that changes the world.");

    /** Whether the engine runs in the molt program, or is embedded in a host's process. */
    enum ProcessOwner {
        MOLT,
        HOST
    }

    private static final Reply CANNOT_QUIT = Reply.failure(
            "This engine runs inside a host game, which Molt does not end. Close the game itself, or have it give onQuit to HotReload.builder.");

    private final Handlers handlers;
    private final @Nullable Runnable quit;
    private volatile Runnable afterEach = () -> {};

    public CommandRunner(LiveProject project, History history, Document document, Runnable quit) {
        this(project, history, document, quit, ProcessOwner.MOLT);
    }

    private CommandRunner(
            LiveProject project, History history, Document document, @Nullable Runnable quit, ProcessOwner owner) {
        this.quit = quit;
        handlers = new Handlers(project, history, document, owner);
    }

    /** Creates the runner for an engine inside a host game. If {@code quit} is null, the {@code quit} command fails. */
    public static CommandRunner inHost(
            LiveProject project, History history, Document document, @Nullable Runnable quit) {
        return new CommandRunner(project, history, document, quit, ProcessOwner.HOST);
    }

    /**
     * Parses a command line, and runs it as {@link #run} does. The line is passed as a supplier so that it is split
     * into words inside this method, which turns running out of memory into a failed reply.
     */
    public Reply execute(Supplier<Words> line) {
        return announced(runUnannounced(() -> CommandParser.parse(line.get())));
    }

    /**
     * Runs the command. It never throws: an error is returned as a failed reply. If {@link Reply#endsEngine} is true,
     * the caller must show the reply and then call {@link #quit}.
     */
    public Reply run(Command command) {
        return announced(runUnannounced(() -> command));
    }

    /**
     * Runs a line of a replay file, which must be a {@link WorldEdit}. Unlike the other methods, call it on the game
     * thread.
     */
    public Reply repeat(String line) {
        try {
            return RecordedEdit.parse(line).map(this::repeat).orElse(NOT_A_CHANGE);
        } catch (MoltException refusal) {
            return Reply.refused(refusal);
        }
    }

    /**
     * Converts a command line from a replay file of format version 1 to the current syntax. Only {@code add} differs:
     * in version 1, {@code add FIELD a b} added "a" and ignored "b", so the extra words are dropped.
     */
    public static String upgradeFromFormat1(String line) {
        return RecordedEdit.upgradeFromFormat1(line);
    }

    /** Until {@link #endGesture}, all edits are one undo step and one edit in the recording, as those of a drag are. */
    public void beginGesture() {
        post(handlers.recorder::beginGesture);
    }

    public void endGesture() {
        post(handlers.recorder::endGesture);
    }

    public LiveProject project() {
        return handlers.project;
    }

    public History history() {
        return handlers.history;
    }

    /**
     * Returns the engine's status, once the game thread has finished the earlier commands. It is empty if the state
     * cannot be read; see {@link #tryReading}.
     */
    public Optional<EngineStatus> status() {
        return tryReading(handlers.reports::status);
    }

    public void quit() {
        requireNonNull(quit).run();
    }

    Handlers handlers() {
        return handlers;
    }

    /** Sets the listener that is called after each command, on the sender's thread. */
    void afterEach(Runnable listener) {
        afterEach = listener;
    }

    /** Runs the command without calling the {@link #afterEach} listener. */
    Reply runUnannounced(Supplier<Command> command) {
        try {
            return attempt(command);
        } catch (OutOfMemoryError full) {
            MemoryReserve.makeRoom();
            return OUT_OF_MEMORY;
        }
    }

    /**
     * Returns the supplier's result, and never throws. The result is empty if the state cannot be read just now, as
     * when the game is stuck or has quit, or the heap is full.
     */
    static <T> Optional<T> tryReading(Supplier<T> snapshot) {
        try {
            return Optional.of(snapshot.get());
        } catch (OutOfMemoryError full) {
            MemoryReserve.makeRoom();
            return Optional.empty();
        } catch (RuntimeException | StackOverflowError unreadable) {
            return Optional.empty();
        }
    }

    private Reply announced(Reply reply) {
        afterEach.run();
        return reply;
    }

    private Reply attempt(Supplier<Command> source) {
        try {
            Command command = source.get();
            if (command == Command.Simple.QUIT && quit == null) {
                return CANNOT_QUIT;
            } else if (history().rerunTarget().isPresent() && !Rerun.allowsMeanwhile(command)) {
                return Rerun.UNDER_WAY;
            }
            return command.dispatch(handlers);
        } catch (MoltException refusal) {
            return Reply.refused(refusal);
        } catch (OutOfMemoryError full) {
            throw full;
        } catch (Throwable unexpected) {
            return Reply.failure(Failure.of(unexpected).message("the command failed"));
        }
    }

    /**
     * Repeats one edit of a replay file. Whether the next edit belongs to the same undo step is not known until its
     * line is read. So each edit leaves its undo step open with {@code beginGesture}, and the next edit first closes
     * that step, unless it is marked as joining it.
     */
    private Reply repeat(RecordedEdit recorded) {
        if (!recorded.joinsPrevious()) {
            handlers.document.edits().endGesture();
        }
        handlers.document.edits().beginGesture();
        return recorded.edit().apply(handlers);
    }

    private void post(Runnable work) {
        project().session().mailbox().post(() -> {
            work.run();
            return true;
        });
    }
}
