package dev.molt.internal.core.tick;

import static java.util.Objects.requireNonNull;

import dev.molt.FloatConsumer;
import dev.molt.TickHandle;
import dev.molt.internal.core.rewind.Rewound;
import java.util.function.Consumer;

/**
 * The work of one timer, lerper or per-frame callback. A script's callback may cancel the job through its
 * {@link TickHandle}, so a job must check after each callback that the handle is still active.
 */
@Rewound
public abstract class Job {
    /**
     * Advances the job by one frame, and returns whether it is finished. {@code seconds} is the frame's exact length,
     * and {@code dt} the float that scripts see.
     */
    public abstract boolean tick(double seconds, float dt, TickHandle handle);

    public static Job eachFrame(FloatConsumer action) {
        return new EachFrame(requireNonNull(action, "action"));
    }

    public static Job after(double seconds, Runnable action) {
        return new Once(Durations.check(seconds), requireNonNull(action, "action"));
    }

    public static Job every(double seconds, Consumer<TickHandle> action) {
        return new Periodic(Durations.checkPeriod(seconds), requireNonNull(action, "action"));
    }

    public static Job every(double seconds, Runnable action) {
        return every(seconds, new Ignoring(requireNonNull(action, "action")));
    }

    /**
     * Adapts a {@code Runnable} to a callback that takes the handle. It is a class and not a lambda, because a reload
     * cannot update what the engine's own lambdas capture.
     */
    private static final class Ignoring implements Consumer<TickHandle> {
        private final Runnable action;

        Ignoring(Runnable action) {
            this.action = action;
        }

        @Override
        public void accept(TickHandle handle) {
            action.run();
        }
    }

    private static final class EachFrame extends Job {
        private final FloatConsumer action;

        EachFrame(FloatConsumer action) {
            this.action = action;
        }

        @Override
        public boolean tick(double seconds, float dt, TickHandle handle) {
            action.accept(dt);
            return false;
        }
    }

    private static final class Once extends Job {
        private final Runnable action;
        private double left;

        Once(double seconds, Runnable action) {
            left = seconds;
            this.action = action;
        }

        @Override
        public boolean tick(double seconds, float dt, TickHandle handle) {
            left -= seconds;
            if (left <= Durations.TOLERANCE) {
                // End the binding before running the action, so that an action which throws is not run again.
                handle.unbind();
                action.run();
            }
            return false;
        }
    }

    private static final class Periodic extends Job {
        private final double period;
        private final Consumer<TickHandle> action;
        private double elapsed;

        Periodic(double period, Consumer<TickHandle> action) {
            this.period = period;
            this.action = action;
        }

        @Override
        public boolean tick(double seconds, float dt, TickHandle handle) {
            elapsed += seconds;
            while (elapsed >= period - Durations.TOLERANCE && handle.active()) {
                elapsed -= period;
                action.accept(handle);
            }
            return false;
        }
    }
}
