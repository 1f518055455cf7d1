package dev.molt;

/** A binding to the ticker: a callback, a timer, a running lerper or a coroutine. */
public interface TickHandle {
    /** Ends it at once, also from inside a callback. A second call does nothing. */
    void unbind();

    /** False once it is unbound or finished, or its owner is gone. */
    boolean active();
}
