package dev.molt.internal.core.chance;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/**
 * What a script gets in place of a {@code ThreadLocalRandom} in a recorded or replayed game. Like the original, it has
 * no state of its own, and draws from the generator of whichever thread calls it. So a script may keep it in a field.
 */
@NotRewound
final class ThreadRandom extends Random {
    private static final long serialVersionUID = 1;

    @Override
    protected int next(int bits) {
        return source().nextInt() >>> (Integer.SIZE - bits);
    }

    @Override
    public long nextLong() {
        return source().nextLong();
    }

    @Override
    public double nextDouble() {
        return source().nextDouble();
    }

    /** The inherited method would keep every second number in this object, where a jump does not restore it. */
    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized")
    public double nextGaussian() {
        return source().nextGaussian();
    }

    private static Random source() {
        return ScriptChance.inPlaceOf(ThreadLocalRandom.current());
    }
}
