package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.JsonNode;
import dev.molt.internal.control.command.Command;
import dev.molt.internal.control.command.CommandRunner;
import dev.molt.internal.control.command.EngineStatus;
import dev.molt.internal.control.command.EventFeed;
import dev.molt.internal.control.command.NewValue;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.WorldEdit;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Sends the windows' commands from a worker thread, so that a window never waits for the game. Replies and events
 * arrive on the window's thread.
 */
final class AsyncCommands {

    private static final long PATIENCE_SECONDS = 10;

    private final CommandRunner commands;

    /** A single thread runs the commands, so they stay in the order in which the user gave them. */
    private final Executor worker = newWorker("molt-window-commands");

    private final Executor windowThread;
    private final EventFeed events;
    private Consumer<Reply> onReply = reply -> {};

    AsyncCommands(CommandRunner commands, Executor windowThread) {
        this.windowThread = windowThread;
        this.commands = commands;
        events = new EventFeed(commands, windowThread);
    }

    /** Makes a thread that runs its work in order, and does not keep the program alive. */
    static Executor newWorker(String name) {
        return Executors.newSingleThreadExecutor(work -> daemon(name, work));
    }

    /** Returns the feed of the engine's events, whose listeners are called on the window's thread. */
    EventFeed events() {
        return events;
    }

    /** Sets the listener for replies to commands that were sent without a callback. */
    void onReply(Consumer<Reply> listener) {
        onReply = listener;
    }

    void run(Command command) {
        ask(command, onReply);
    }

    void set(String field, JsonNode value) {
        run(new WorldEdit.SetField(field, new NewValue.Exact(value)));
    }

    /**
     * As {@link #run}, but on a new thread, so that later commands do not wait for this one to end. That lets
     * {@code pause} stop a long {@code rerun}.
     */
    void runAside(Command command) {
        later(() -> daemon("molt-window-long-command", () -> runNow(command)).start());
    }

    void ask(Command command, Consumer<Reply> answer) {
        later(() -> deliver(now(command), answer));
    }

    /** Gives the listener the engine's status, once the commands sent so far have run. */
    void askStatus(Consumer<Optional<EngineStatus>> listener) {
        later(() -> deliver(commands.status(), listener));
    }

    /**
     * Runs the command on the calling thread, passes its reply to the {@link #onReply} listener, and also returns it.
     * Call it only from work that was given to {@link #later}.
     */
    Reply runNow(Command command) {
        Reply reply = now(command);
        deliver(reply, onReply);
        return reply;
    }

    void onWindow(Runnable work) {
        windowThread.execute(work);
    }

    void onWindowAfter(int millis, Runnable work) {
        CompletableFuture.delayedExecutor(millis, TimeUnit.MILLISECONDS, windowThread)
                .execute(work);
    }

    /** Runs work in order with the commands, off the window's thread. */
    void later(Runnable work) {
        worker.execute(work);
    }

    /**
     * Runs the command, and returns its reply without reporting it. This blocks, so never call it on the window's
     * thread.
     */
    Reply now(Command command) {
        return commands.run(command);
    }

    /**
     * Applies {@code question} to the world on the game thread, waits, and returns the result. Returns empty if the
     * game thread does not answer in time. Since this blocks, call it only from work that was given to {@link #later}.
     */
    <T> Optional<T> read(Function<LiveWorld, T> question) {
        Session session = commands.project().session();
        return session.mailbox()
                .post(() -> Optional.of(question.apply(session.world())))
                .completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    /** Begins a gesture, such as a drag. All edits from now until {@link #endGesture} form one undo step. */
    void beginGesture() {
        later(commands::beginGesture);
    }

    void endGesture() {
        later(commands::endGesture);
    }

    void quit() {
        later(() -> quit(commands));
    }

    /** Ends the engine, as closing its window does. This blocks, so never call it on the window's thread. */
    static void quit(CommandRunner commands) {
        commands.project()
                .session()
                .world()
                .log()
                .info(commands.run(Command.Simple.QUIT).text());
        commands.quit();
    }

    private <T> void deliver(T result, Consumer<T> listener) {
        events.publishNow();
        windowThread.execute(() -> listener.accept(result));
    }

    private static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }
}
