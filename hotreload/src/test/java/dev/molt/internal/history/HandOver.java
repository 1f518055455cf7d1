package dev.molt.internal.history;

import java.util.concurrent.Semaphore;
import java.util.function.BooleanSupplier;

/** The reference for coroutines: the code runs on a thread of its own, which hands control back at each wait. */
public final class HandOver implements AutoCloseable {
    private final Semaphore turn = new Semaphore(0);
    private final Semaphore rested = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closed;
    private volatile boolean ended;

    private final class Runner extends Thread {
        Runner(Runnable work) {
            super(work);
        }

        boolean isClosed() {
            return closed;
        }

        void rest() {
            if (!closed) {
                rested.release();
                turn.acquireUninterruptibly();
            }
        }
    }

    HandOver(Runnable story) {
        thread = new Runner(() -> {
            turn.acquireUninterruptibly();
            try {
                story.run();
            } finally {
                ended = true;
                rested.release();
            }
        });
        thread.start();
    }

    public static void frames(int count) {
        for (int i = 0; i < count; i++) {
            ((Runner) Thread.currentThread()).rest();
        }
    }

    public static void seconds(double seconds) {
        frames((int) Math.ceil(seconds * 60));
    }

    public static void until(BooleanSupplier test) {
        while (!test.getAsBoolean() && !((Runner) Thread.currentThread()).isClosed()) {
            frames(1);
        }
    }

    void tick() {
        if (!ended) {
            turn.release();
            rested.acquireUninterruptibly();
        }
    }

    /** Lets the story run to its end without waiting. */
    @Override
    public void close() throws InterruptedException {
        closed = true;
        turn.release();
        thread.join();
    }
}
