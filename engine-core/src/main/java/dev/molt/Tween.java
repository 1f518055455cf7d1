package dev.molt;

import static java.util.Objects.requireNonNull;

import dev.molt.internal.core.tick.Channel;
import dev.molt.internal.core.tick.Durations;
import dev.molt.internal.core.tick.LiveTicker;
import dev.molt.internal.core.tick.Motion;
import dev.molt.internal.core.tick.Sequence;
import dev.molt.internal.core.tick.TweenStep;

/**
 * What all lerpers share: timing, easing, repeats and sequences. Each method changes this object and returns it, and
 * each {@link #start} runs a copy of it. Durations are in seconds; a negative or NaN one is refused.
 *
 * @param <S> the kind of lerper
 */
public abstract sealed class Tween<S extends Tween<S>> permits Lerper, DynamicLerper, ValueLerper {
    private final Motion own;

    /** What {@link #start} runs: this lerper's own motion or, after {@link #then}, the whole sequence. */
    private TweenStep whole;

    Tween(Channel channel) {
        own = new Motion(channel);
        whole = own;
    }

    /**
     * Sets how many seconds one run from the start value to the end value takes. With the default, zero, the first tick
     * gives the end value.
     */
    public final S over(double seconds) {
        motion("over").setDuration(Durations.check(seconds));
        return self();
    }

    /** Sets the easing curve. The default is {@link Ease#LINEAR}. */
    public final S ease(Ease ease) {
        motion("ease").setEase(requireNonNull(ease, "ease"));
        return self();
    }

    /**
     * Makes every second repetition run backwards. If no repeat is set, the lerper runs forwards once and then back.
     */
    public final S yoyo() {
        motion("yoyo").setYoyo();
        return self();
    }

    /** Makes the lerper wait that long before it begins, without calling {@code onUpdate}. Repetitions do not wait. */
    public final S delay(double seconds) {
        whole.setDelay(Durations.check(seconds));
        return self();
    }

    /** Sets how many times the lerper runs in all, so 1 means no repetition. */
    public final S repeat(int times) {
        if (times < 1) {
            throw new MoltException("A lerper cannot play " + times + " times. Give 1 or more, or use forever().");
        }
        whole.setPlays(times);
        return self();
    }

    /** Repeats until it is unbound. */
    public final S forever() {
        whole.setPlays(TweenStep.ENDLESS);
        return self();
    }

    /**
     * Sets the action to run when the last repetition has ended, after {@code onUpdate} has got the exact end value.
     */
    public final S onComplete(Runnable action) {
        whole.setOnComplete(requireNonNull(action, "action"));
        return self();
    }

    /**
     * Appends a copy of {@code next}, which starts in the tick in which this one ends. From here on, {@code delay},
     * {@code repeat}, {@code forever} and {@code onComplete} concern the whole sequence.
     */
    public final S then(Tween<?> next) {
        whole = Sequence.of(whole, next.whole.copy());
        return self();
    }

    /** Starts a copy of this lerper on the owner's {@link Ticker}, and returns the handle that can stop it. */
    public final TickHandle start(Component owner) {
        return ((LiveTicker) owner.ticker()).add(owner, whole.copy());
    }

    abstract S self();

    final Motion motion(String method) {
        if (whole != own) {
            throw new MoltException(method + "() concerns one step, so call it on that step, before then().");
        }
        return own;
    }
}
