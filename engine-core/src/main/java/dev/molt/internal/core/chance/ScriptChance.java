package dev.molt.internal.core.chance;

import dev.molt.internal.core.jdk.IdentityHashes;
import dev.molt.internal.core.script.Reflect;
import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.random.RandomGenerator;
import java.util.random.RandomGeneratorFactory;
import org.jspecify.annotations.Nullable;

/**
 * What rewritten scripts call for random numbers and hashes. Outside a recorded or replayed game, the numbers are as
 * random as the JDK's.
 */
public final class ScriptChance {
    private ScriptChance() {}

    /**
     * Gives a script's static initializer random generators and clock readings of its own, so that it uses up none of
     * the current frame's. Rewritten scripts call this as the initializer begins, and {@link #endInitializer} as it
     * ends.
     */
    public static void beginInitializer(Class<?> type) {
        SeededSources sources = SeededSources.current();
        if (sources != null) {
            sources.beginInitializer(type);
        }
    }

    public static void endInitializer() {
        SeededSources sources = SeededSources.current();
        if (sources != null) {
            sources.endInitializer();
        }
    }

    /** The seed for {@code new Random()} or {@code new SplittableRandom()}. */
    public static long seed() {
        SeededSources sources = SeededSources.current();
        return (sources == null ? ThreadLocalRandom.current() : sources.numbers()).nextLong();
    }

    public static Random newRandom() {
        return new Random(nextExtra());
    }

    public static SplittableRandom newSplittableRandom() {
        return new SplittableRandom(nextExtra());
    }

    public static RandomGenerator getDefault() {
        return create(RandomGeneratorFactory.getDefault());
    }

    public static RandomGenerator of(String algorithm) {
        return create(RandomGeneratorFactory.of(algorithm));
    }

    /** Replaces {@code factory.create()}. A stochastic generator, such as {@code SecureRandom}, takes no seed. */
    public static RandomGenerator create(RandomGeneratorFactory<?> factory) {
        return factory.isStochastic() ? factory.create() : factory.create(nextExtra());
    }

    /**
     * Exchanges a {@code ThreadLocalRandom} for a repeatable {@code Random}, in a recorded or replayed game. Anything
     * else is returned as it is.
     */
    public static @Nullable Object asPlainRandom(@Nullable Object object) {
        SeededSources sources = object instanceof ThreadLocalRandom ? SeededSources.withClock() : null;
        return sources == null ? object : sources.threadRandom;
    }

    /** Undoes {@link #asPlainRandom}. */
    public static @Nullable Object asThreadLocalRandom(@Nullable Object object) {
        return object instanceof ThreadRandom ? ThreadLocalRandom.current() : object;
    }

    /** Replaces {@code StrictMath.random()}, which has a generator of its own. */
    public static double random() {
        return (nextExtra() >>> 11) * 0x1.0p-53;
    }

    public static UUID randomUUID() {
        if (SeededSources.withClock() == null) {
            return UUID.randomUUID();
        }
        // The fixed bits mark it as a random UUID: version 4, variant 2.
        return new UUID(nextExtra() & ~0xF000L | 0x4000L, nextExtra() >>> 2 | Long.MIN_VALUE);
    }

    /**
     * The bootstrap method for a script's call on a {@code ThreadLocalRandom}, such as {@code nextInt}. It redirects
     * the call to the generator that {@link #inPlaceOf} returns, which is a seeded one in a recorded or replayed game.
     */
    public static CallSite linkThreadLocalRandom(MethodHandles.Lookup caller, String name, MethodType type)
            throws ReflectiveOperationException {
        MethodHandle call = caller.findVirtual(Random.class, name, type.dropParameterTypes(0, 1));
        MethodHandle receiver = MethodHandles.lookup()
                .findStatic(
                        ScriptChance.class, "inPlaceOf", MethodType.methodType(Random.class, ThreadLocalRandom.class));
        return new ConstantCallSite(MethodHandles.filterArguments(call, 0, receiver));
    }

    static Random inPlaceOf(ThreadLocalRandom real) {
        SeededSources sources = SeededSources.withClock();
        return sources == null ? real : sources.threadNumbers();
    }

    /**
     * Returns the hash code of a script's object. {@code stored} is the value of the object's {@link HashField}, and is
     * the result unless it is zero. In that case a new hash code is chosen, which the caller stores in the field.
     */
    public static int hash(Object object, int stored) {
        if (stored != 0) {
            return stored;
        }
        SeededSources sources = SeededSources.current();
        return sources == null
                ? System.identityHashCode(object)
                : 1 + sources.numbers().nextInt(Integer.MAX_VALUE);
    }

    /**
     * As {@link #hash}, for a {@link RepeatableHandle}. It leaves the
     * numbers of {@link #hash} alone, as replays of format 1 depend on those.
     */
    static int hashOfHandle(int stored) {
        return stored != 0 ? stored : 1 + Math.floorMod(nextExtra(), Integer.MAX_VALUE);
    }

    /**
     * Gives a component that has no {@link HashField}, such as a {@code Collider}, an identity hash that follows from
     * its class and its actor's id. A set of such components then has the same order in a replay.
     */
    public static void hashByActor(Object component, int actorId) {
        if (SeededSources.withClock() != null
                && HashField.of(component.getClass()).isEmpty()) {
            giveHash(
                    component,
                    ((long) actorId << Integer.SIZE)
                            + component.getClass().getName().hashCode());
        }
    }

    /**
     * Clears the hash code that {@code clone()} copied from the original, so that the copy gets its own. Returns the
     * copy.
     */
    public static @Nullable Object cloned(Object original, @Nullable Object copy) {
        if (copy != null) {

            HashField.of(copy.getClass()).ifPresent(hash -> Reflect.set(hash, copy, 0));
        }
        return copy;
    }

    /**
     * Gives a class or an enum constant an identity hash that follows from its name, and so is the same in every JVM.
     * It does nothing for any other object, or for one that has a hash already. Given an array, it does so for each
     * element.
     */
    public static void hashByName(@Nullable Object object) {
        if (object instanceof Class<?> type && IdentityHashes.peek(type) == 0) {
            giveHash(type, type.getName().hashCode());
        } else if (object instanceof Enum<?> constant && IdentityHashes.peek(constant) == 0) {
            giveHash(constant, (constant.getDeclaringClass().getName() + "." + constant.name()).hashCode());
        } else if (object instanceof Enum<?>[] constants) {
            for (Enum<?> constant : constants) {
                hashByName(constant);
            }
        }
    }

    private static void giveHash(Object object, long seed) {
        IdentityHashes.give(object, 1 + Math.floorMod(Scrambler.mix(seed), Integer.MAX_VALUE));
    }

    private static long nextExtra() {
        SeededSources sources = SeededSources.withClock();
        return sources == null ? ThreadLocalRandom.current().nextLong() : sources.nextExtra();
    }
}
