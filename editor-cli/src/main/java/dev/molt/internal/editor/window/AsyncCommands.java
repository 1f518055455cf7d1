package dev.molt.internal.editor.window;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.molt.internal.control.command.Commands;
import dev.molt.internal.control.command.Reply;
import dev.molt.internal.control.command.Words;
import dev.molt.internal.core.json.Json;
import dev.molt.internal.core.session.Session;
import dev.molt.internal.core.world.LiveWorld;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.swing.SwingUtilities;

/** Lets Swing use the commands without ever waiting for the game. Replies arrive on Swing's thread. */
final class AsyncCommands {
    private static final long POLL_MILLIS = 150;
    private static final long PATIENCE_SECONDS = 10;

    private final Commands commands;

    /** One thread keeps a person's commands in order. */
    private final ExecutorService worker =
            Executors.newSingleThreadExecutor(work -> daemon("molt-window-commands", work));

    private final List<Runnable> polls = new CopyOnWriteArrayList<>();
    private final Thread poller = daemon("molt-window-polls", this::pollForever);
    private Consumer<Reply> onReply = reply -> {};

    AsyncCommands(Commands commands) {
        this.commands = commands;
        poller.start();
    }

    /** Sets the listener for replies to commands that were sent without a callback. */
    void onReply(Consumer<Reply> listener) {
        onReply = listener;
    }

    void run(String... words) {
        ask(onReply, words);
    }

    /** As {@link #run}, for a long command that a later one may stop, and so must not wait for. */
    void runAside(String... words) {
        later(() -> daemon("molt-window-long-command", () -> runNow(words)).start());
    }

    void ask(Consumer<Reply> answer, String... words) {
        later(() -> deliver(now(words), answer));
    }

    /** As {@link #run}, from within work that was given to {@link #later}. */
    Reply runNow(String... words) {
        Reply reply = now(words);
        deliver(reply, onReply);
        return reply;
    }

    /** Runs work in order with the commands, off Swing's thread. */
    void later(Runnable work) {
        worker.execute(work);
    }

    /** Waits for the game, so it is not for Swing's thread. */
    Reply now(String... words) {
        return commands.execute(() -> Words.ofArguments(List.of(words)));
    }

    /** Reads the world on the game thread, from within work that was given to {@link #later}. Empty if the game is stuck. */
    <T> Optional<T> read(Function<LiveWorld, T> question) {
        Session session = commands.project().session();
        return session.mailbox()
                .post(() -> Optional.of(question.apply(session.world())))
                .completeOnTimeout(Optional.empty(), PATIENCE_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    /** Repeats a command for as long as the window lives. The supplier runs on another thread, and may say "none now". */
    void poll(Supplier<Optional<List<String>>> command, Consumer<Reply> listener) {
        polls.add(() -> command.get().ifPresent(words -> {
            Reply reply = now(words.toArray(String[]::new));
            SwingUtilities.invokeLater(() -> listener.accept(reply));
        }));
    }

    void poll(String verb, Consumer<Reply> listener) {
        poll(() -> Optional.of(List.of(verb)), listener);
    }

    void pollSoon() {
        LockSupport.unpark(poller);
    }

    /** Until {@link #endGesture}, edits are one undo step. */
    void beginGesture() {
        later(commands::beginGesture);
    }

    void endGesture() {
        later(commands::endGesture);
    }

    void quit() {
        later(() -> {
            commands.project().session().world().log().info(now("quit").text());
            commands.quit();
        });
    }

    /** A name as one word of a command, whatever it holds. */
    static String quoted(String name) {
        return Json.line(TextNode.valueOf(name));
    }

    private void deliver(Reply reply, Consumer<Reply> answer) {
        LockSupport.unpark(poller);
        SwingUtilities.invokeLater(() -> answer.accept(reply));
    }

    private void pollForever() {
        while (true) {
            long began = System.nanoTime();
            polls.forEach(Runnable::run);
            // Listing a large world is slow, so polls are spaced out to leave time for its frames.
            long pause = Math.min(TimeUnit.SECONDS.toNanos(2), 4 * (System.nanoTime() - began));
            LockSupport.parkNanos(Math.max(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS), pause));
        }
    }

    private static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        return thread;
    }
}
