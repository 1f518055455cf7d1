package dev.molt.internal.core.jdk;

import dev.molt.MoltException;
import dev.molt.internal.core.script.Reflect;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.Collections;
import java.util.Random;
import java.util.concurrent.ThreadLocalRandom;

/** Seeds the random generators that the JDK keeps for itself, and that scripts and libraries share. */
public final class JdkGenerators {
    private final Random ofMath;
    private final Random ofShuffle;
    private final MethodHandle threadSeedSetter;
    private final MethodHandle hasSpareGaussianSetter;

    public JdkGenerators() {
        // Collections creates its generator at the first shuffle.
        Collections.shuffle(Collections.emptyList());
        try {
            MethodHandles.Lookup lookup = TrustedLookup.open();
            Class<?> holder = Class.forName("java.lang.Math$RandomNumberGeneratorHolder");
            ofMath = (Random) lookup.findStaticGetter(holder, "randomNumberGenerator", Random.class)
                    .invoke();
            ofShuffle = (Random) lookup.findStaticGetter(Collections.class, "r", Random.class)
                    .invoke();
            threadSeedSetter = lookup.findSetter(Thread.class, "threadLocalRandomSeed", long.class);
            hasSpareGaussianSetter = lookup.findSetter(Random.class, "haveNextNextGaussian", boolean.class);
        } catch (Throwable refused) {
            throw new MoltException(
                    "This JVM does not let Molt seed Math.random() (" + refused + "). Use an OpenJDK build.", refused);
        }
    }

    /** Seeds {@code Math.random()}, this thread's {@code ThreadLocalRandom}, and {@code Collections.shuffle}. */
    public void seed(long math, long thread, long shuffle) {
        ofMath.setSeed(math);
        ofShuffle.setSeed(shuffle);
        // Initialize this thread's generator now. If that happened at a script's first use, it would overwrite the
        // seed.
        Random ofThread = ThreadLocalRandom.current();
        try {
            threadSeedSetter.invokeExact(Thread.currentThread(), thread);
            // nextGaussian() makes two numbers at a time. The second must not reach the next frame.
            hasSpareGaussianSetter.invokeExact(ofThread, false);
        } catch (Throwable thrown) {
            throw Reflect.rethrow(thrown);
        }
    }
}
