package dev.molt;

import java.util.function.Consumer;

/**
 * A world's timed callbacks. They run in creation order, between {@code update} and {@code lateUpdate}; one that another
 * callback makes first runs in the next frame. A binding ends with its owner or with play, and waits while its owner is
 * disabled or suspended. A callback that throws suspends its owner.
 */
public interface Ticker {
    /** Calls back each frame, with {@code dt}. */
    TickHandle bind(Component owner, FloatConsumer onTick);

    /** Calls back once, on the first tick by which that many seconds have passed. */
    TickHandle after(Component owner, double seconds, Runnable action);

    /** Calls back once for each period that passes, so several times in a frame if need be. It does not drift. */
    TickHandle every(Component owner, double seconds, Runnable action);

    /** As {@link #every(Component, double, Runnable)}, with the handle, so that it can end itself. */
    TickHandle every(Component owner, double seconds, Consumer<TickHandle> action);

    /**
     * Starts a {@link Coroutine} at this binding's first tick: {@code run(this, this::attack)}. The binding ends when the
     * coroutine returns or throws. One that is ended from outside stays where it waits, and runs no {@code finally} block.
     */
    TickHandle run(Component owner, Coroutine.Body body);
}
