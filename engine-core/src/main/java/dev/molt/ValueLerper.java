package dev.molt;

import dev.molt.internal.core.tick.ValueChannel;
import java.util.function.Consumer;

/** A lerper of vectors or colours, as {@link Lerper} and {@link DynamicLerper} make them. */
public final class ValueLerper<T> extends Tween<ValueLerper<T>> {
    private final ValueChannel<?, T> channel;

    ValueLerper(ValueChannel<?, T> channel) {
        super(channel);
        this.channel = channel;
    }

    /**
     * Sets the callback that receives the interpolated value at each tick. A vector is the same object each time, so
     * copy it to keep it.
     */
    public ValueLerper<T> onUpdate(Consumer<? super T> action) {
        motion("onUpdate");
        channel.setOnUpdate(action);
        return this;
    }

    @Override
    ValueLerper<T> self() {
        return this;
    }
}
