package dev.molt.internal.core.report;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The engine's messages. Keeps the latest as text, and hands each to the listeners. Safe on any thread. */
@NotRewound
public final class Log {
    private static final int KEPT = 500;

    public enum Level {
        INFO,
        WARNING,
        ERROR
    }

    /**
     * The kind of a log entry, so that a window or a console can react to it without parsing the text, which may be
     * reworded.
     */
    public enum Topic {
        RELOADED,
        EXIT_REQUESTED,
        OTHER
    }

    /** {@code stack} has the lines of a failure's stack trace, and is empty for any other entry. */
    public record Entry(Level level, String text, Topic topic, String stack) {
        public Entry(Level level, String text) {
            this(level, text, Topic.OTHER, "");
        }

        @Override
        public String toString() {
            return stack.isEmpty() ? summary() : summary() + "\n" + stack;
        }

        /** Returns the entry as it is printed, with its level but without its stack trace. */
        public String summary() {
            return level == Level.INFO ? text : level.name().toLowerCase(Locale.ROOT) + ": " + text;
        }
    }

    private final Deque<Entry> latest = new ArrayDeque<>();
    private final List<Consumer<Entry>> listeners = new CopyOnWriteArrayList<>();

    private record Diversion(Thread thread, Consumer<Entry> target) {}

    private volatile @Nullable Diversion diversion;

    /** Runs the work, and discards what the calling thread logs meanwhile. Only one thread at a time may use this. */
    public void muting(Runnable work) {
        diverting(entry -> {}, work);
    }

    /** As {@link #muting}, but the messages go to {@code target}, which may {@link #add} them later. */
    public void diverting(Consumer<Entry> target, Runnable work) {
        Diversion before = diversion;
        diversion = new Diversion(Thread.currentThread(), target);
        try {
            work.run();
        } finally {
            diversion = before;
        }
    }

    public void listen(Consumer<Entry> listener) {
        listeners.add(listener);
    }

    public void info(String text) {
        add(new Entry(Level.INFO, text));
    }

    public void info(Topic topic, String text) {
        add(new Entry(Level.INFO, text, topic, ""));
    }

    public void warn(String text) {
        add(new Entry(Level.WARNING, text));
    }

    public void error(String text) {
        add(new Entry(Level.ERROR, text));
    }

    public void withStack(Level level, String text, String stack) {
        add(new Entry(level, text, Topic.OTHER, stack));
    }

    public synchronized List<Entry> latest() {
        return List.copyOf(latest);
    }

    public void add(Entry entry) {
        Diversion diverted = diversion;
        if (diverted != null && diverted.thread == Thread.currentThread()) {
            diverted.target.accept(entry);
            return;
        }
        synchronized (this) {
            if (latest.size() == KEPT) {
                latest.removeFirst();
            }
            latest.addLast(entry);
        }
        listeners.forEach(listener -> listener.accept(entry));
    }
}
