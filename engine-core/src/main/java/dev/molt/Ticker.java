package dev.molt;

import java.util.function.Consumer;

/**
 * A world's timed callbacks, called <em>bindings</em>. They run in creation order, between {@code update} and
 * {@code lateUpdate}. One that is created inside another's callback does not run until the next frame. A binding ends
 * when its owner, a component, is removed, or when play ends. It waits while its owner is disabled or suspended. A
 * callback that throws suspends its owner.
 */
public interface Ticker {
    /** Calls back each frame, with {@code dt}. */
    TickHandle bind(Component owner, FloatConsumer onTick);

    /** Calls back once, on the first tick by which that many seconds have passed. */
    TickHandle after(Component owner, double seconds, Runnable action);

    /** Calls back once for each period that passes, so several times in a frame if need be. It does not drift. */
    TickHandle every(Component owner, double seconds, Runnable action);

    /**
     * As {@link #every(Component, double, Runnable)}, but the action gets the timer's handle, so it can stop the timer.
     */
    TickHandle every(Component owner, double seconds, Consumer<TickHandle> action);

    /**
     * Starts a {@link Coroutine} at the ticker's next tick, as in {@code run(this, this::attack)}. The binding ends
     * when the coroutine returns or throws. If the binding is ended earlier, as by {@link TickHandle#unbind}, the
     * coroutine never resumes, and its {@code finally} blocks do not run.
     */
    TickHandle run(Component owner, Coroutine.Body body);
}
