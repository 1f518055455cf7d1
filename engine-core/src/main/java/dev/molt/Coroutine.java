package dev.molt;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a method that may {@link Wait}. {@link Ticker#run} starts one, and other coroutines call it like any method.
 * Calling it from anywhere else is a compile error.
 *
 * <p>A waiting coroutine is part of the game's state, so a rewind restores it. When its code is edited and reloaded, it
 * keeps its local variables, and continues after the same wait in the new code.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Coroutine {
    /**
     * The code that {@link Ticker#run} starts. A lambda of this type may call {@link Wait}. So may a lambda of any
     * other interface whose method is annotated with {@code @Coroutine}.
     */
    @FunctionalInterface
    interface Body {
        @Coroutine
        void run();
    }
}
