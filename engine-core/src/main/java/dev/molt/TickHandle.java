package dev.molt;

/** A binding to the ticker: a callback, a timer, a running lerper or a coroutine. */
public interface TickHandle {
    /** Cancels the binding at once. It is safe to call from inside a callback, and a second call does nothing. */
    void unbind();

    /**
     * Whether the binding is still alive: it has not finished or been unbound, and its component has not been removed.
     */
    boolean active();
}
