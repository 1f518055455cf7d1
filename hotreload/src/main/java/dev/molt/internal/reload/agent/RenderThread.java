package dev.molt.internal.reload.agent;

import static java.util.Objects.requireNonNull;

import dev.molt.MoltException;
import dev.molt.internal.core.script.Reflect;
import dev.molt.internal.reload.carry.SaveWaits;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;

/**
 * Runs work on a libGDX game's render thread, between two frames. A commit needs that thread because it may run code
 * that creates a texture, which fails on any other thread.
 */
public final class RenderThread {
    private static final long PATIENCE_SECONDS = 30;

    private final Object application;
    private final Method post;

    private RenderThread(Object application, Method post) {
        this.application = application;
        this.post = post;
    }

    /** Empty unless the program is a libGDX game that has started. */
    public static Optional<RenderThread> find() {
        try {
            Class<?> gdx = Class.forName("com.badlogic.gdx.Gdx", false, ClassLoader.getSystemClassLoader());
            Field field = gdx.getField("app");
            Method post = field.getType().getMethod("postRunnable", Runnable.class);
            return Optional.ofNullable(field.get(null)).map(application -> new RenderThread(application, post));
        } catch (ReflectiveOperationException anotherKindOfProgram) {
            return Optional.empty();
        }
    }

    /**
     * Runs the work on the render thread after the current frame, and returns its result. If no frame ends within
     * {@link #PATIENCE_SECONDS}, it throws {@link SaveWaits} with {@code place} as the source location.
     */
    public <T> T call(Supplier<T> work, String place) {
        AtomicBoolean isTaken = new AtomicBoolean();
        CompletableFuture<T> result = new CompletableFuture<>();
        Runnable task = () -> {
            try {
                if (isTaken.compareAndSet(false, true)) {
                    result.complete(work.get());
                }
            } catch (Throwable thrown) {
                // A throw from posted work would end the game.
                result.completeExceptionally(thrown);
            }
        };
        Reflect.call(post, application, task);
        try {
            while (true) {
                try {
                    return result.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
                } catch (TimeoutException late) {
                    if (isTaken.compareAndSet(false, true)) {
                        throw new SaveWaits(
                                place,
                                "the game has ended no frame for " + PATIENCE_SECONDS
                                        + " s ('molt reload' tries again)");
                    }
                }
            }
        } catch (ExecutionException e) {
            throw Reflect.rethrow(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            isTaken.set(true);
            throw new MoltException("The reload was interrupted.", e);
        }
    }
}
