package dev.molt.internal.core.audio;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Holds the mixer still between the blocks that a test pulls, so no test depends on timing. */
final class PulledSink implements Sink {
    volatile Thread thread;
    volatile boolean closed;

    private final Semaphore requests = new Semaphore(0);
    private final BlockingQueue<short[]> blocks = new LinkedBlockingQueue<>();

    @Override
    public void open() {
        thread = Thread.currentThread();
        requests.acquireUninterruptibly();
    }

    @Override
    public void write(short[] samples) {
        blocks.add(samples.clone());
        requests.acquireUninterruptibly();
    }

    @Override
    public void close() {
        closed = true;
    }

    short[] pull() throws InterruptedException {
        release();
        short[] block = blocks.poll(30, TimeUnit.SECONDS);
        assertThat(block).as("the mixer's next block").isNotNull();
        return block;
    }

    void release() {
        requests.release();
    }
}
