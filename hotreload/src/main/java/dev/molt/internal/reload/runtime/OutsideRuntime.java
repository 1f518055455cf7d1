package dev.molt.internal.reload.runtime;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Synchronizers;
import dev.molt.internal.reload.runtime.OutsideWatch.Use;
import java.lang.reflect.Method;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.Timer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What rewritten scripts and libraries call when they may reach outside the game. Each method passes the news to the
 * calling thread's {@link OutsideWatch}. It is called just before the call that it describes, unless it says otherwise.
 */
public final class OutsideRuntime {
    private record WatchedIterator(Iterator<?> items) implements Iterator<@Nullable Object> {
        @Override
        public boolean hasNext() {
            readsUnseen();
            return items.hasNext();
        }

        @Override
        public @Nullable Object next() {
            readsUnseen();
            return items.next();
        }

        @Override
        public void remove() {
            items.remove();
        }
    }

    private OutsideRuntime() {}

    /** Notes a call that reads from outside the game, and returns all that it has read. {@code got} follows it. */
    public static void reads() {
        OutsideWatch.note(Use.READ);
    }

    /** Notes a read from outside the game whose outcome cannot be compared later, such as one that fills an array. */
    public static void readsUnseen() {
        OutsideWatch watch = OutsideWatch.current();
        if (watch != null) {
            watch.addUnseen(Use.READ);
        }
    }

    /** Called after a call that {@link #reads}, with the bits of its primitive result. */
    public static void got(long result) {
        OutsideWatch watch = OutsideWatch.current();
        if (watch != null) {
            watch.addResult(result);
        }
    }

    /** Called after a call that {@link #reads}, with its result. Only values such as strings can be compared later. */
    public static void got(@Nullable Object result) {
        if (result == null) {
            got(-1);
        } else if (result instanceof Enum<?> constant) {
            got(constant.ordinal());
        } else if (ObjectKind.of(result.getClass()) == ObjectKind.VALUE) {
            got(result.hashCode());
        } else {
            readsUnseen();
        }
    }

    /**
     * Notes a call for the object that a future or a weak reference holds. {@link #gotHeld} follows it. Snapshots hold
     * the results of only some kinds of futures, so the result of another kind may have been changed since.
     */
    public static void asks(@Nullable Object holder) {
        if (holder instanceof Future<?> && !Synchronizers.includes(holder.getClass())) {
            readsUnseen();
        } else {
            reads();
        }
    }

    /** Called after {@link #asks}, with the result. Its holder never has another, so it only counts whether it is there. */
    public static void gotHeld(@Nullable Object result) {
        got(result == null ? 0 : 1);
    }

    /**
     * Called after a call such as {@code Files.lines}, whose stream may be read in later frames. If the frame has read
     * from outside, it returns a stream that notes each element as a read.
     */
    public static @Nullable Stream<?> readsLazily(@Nullable Stream<?> stream) {
        OutsideWatch watch = OutsideWatch.current();
        return stream != null && watch != null && watch.hasUnseenInput() ? stream.peek(item -> readsUnseen()) : stream;
    }

    /** As {@link #readsLazily(Stream)}, for an iterator, such as that of a {@code DirectoryStream}. */
    public static @Nullable Iterator<?> readsLazily(@Nullable Iterator<?> items) {
        OutsideWatch watch = OutsideWatch.current();
        return items != null && watch != null ? new WatchedIterator(items) : items;
    }

    /** Notes a call on a random generator. Scripts make these in hot loops, so it tests only one class, which is fast. */
    public static void usesGenerator(@Nullable Object generator) {
        if (generator instanceof SecureRandom) {
            readsUnseen();
        }
    }

    /** Notes a use of a random generator, a clock or a stream. Most of them repeat, or go back in time. */
    public static void readsFrom(@Nullable Object source) {
        if (source instanceof SecureRandom
                || source instanceof BaseStream<?, ?> stream && stream.isParallel()
                || source instanceof InstantSource
                        && source.getClass().getName().startsWith("java.time.Clock$System")) {
            readsUnseen();
        }
    }

    /** Notes a message to a {@code java.util.logging.Logger}; see {@link LogTargets}. */
    public static void logs(@Nullable Object logger, @Nullable Object message) {
        if (logger != null && message != null && LogTargets.leadOutside(logger, message)) {
            hasEffect();
        }
    }

    /**
     * Called after objects have been turned into text, with that text. If it may hold an identity hash, which follows an
     * {@code @}, it counts as a value that was read from outside.
     */
    public static void madeText(@Nullable Object text) {
        if (text instanceof String string && string.indexOf('@') >= 0) {
            reads();
            got(string.hashCode());
        }
    }

    public static void handsOff() {
        OutsideWatch.note(Use.HAND_OFF);
    }

    /** Notes a call such as {@code start} or {@code submit}, which hands off work if the receiver runs threads. */
    public static void mayHandOff(@Nullable Object receiver) {
        if (receiver instanceof Thread || receiver instanceof Executor || receiver instanceof Timer) {
            handsOff();
        }
    }

    public static void hasEffect() {
        OutsideWatch.note(Use.EFFECT);
    }

    /** Notes {@code Method.invoke}. A method of the JDK that is called this way may read anything. */
    public static void invokes(@Nullable Object method) {
        if (method instanceof Method called && Layout.isJdk(called.getDeclaringClass())) {
            readsUnseen();
        }
    }

    /**
     * Notes a use of a stream, reader or writer. It counts only if the stream leads outside the JVM, as to a file or a
     * socket. One that leads to memory or the console does not.
     */
    public static void usesStream(@Nullable Object stream) {
        Use use = StreamEnds.useOf(stream);
        if (use == Use.READ) {
            readsUnseen();
        } else if (use == Use.EFFECT) {
            hasEffect();
        }
    }

    /**
     * Notes a call such as {@code complete}, {@code run} or {@code countDown}. It matters only if the receiver is a
     * future, a latch, a semaphore or a phaser.
     */
    public static void advances(@Nullable Object receiver) {
        if (receiver instanceof Future<?> future ? !future.isDone() : isCounter(receiver)) {
            OutsideWatch watch = OutsideWatch.current();
            if (watch != null && receiver != null) {
                watch.addAdvanced(receiver);
            }
        }
    }

    /** Notes that the key is about to be put into the map or set. */
    public static void addsKey(@Nullable Object table, @Nullable Object key) {
        if (key != null && IdentityKeys.mayMatter(table, key)) {
            IdentityKeys.decidingPlaceOf(table, key).forEach(OutsideRuntime::addIdentityKey);
        }
    }

    /** Notes a call such as {@code Objects.hash}, which asks each item of the array for its hash. */
    public static void hashesAll(@Nullable Object items) {
        if (items instanceof Object[] array) {
            for (Object item : array) {
                hashes(item);
            }
        }
    }

    /** Notes a call of {@code hashCode}, as a library's own hash table makes for each key. */
    public static void hashes(@Nullable Object key) {
        if (key != null && IdentityKeys.hasIdentityHash(key)) {
            addIdentityKey(key);
        }
    }

    /** Notes that the items of a collection, or the keys of a map, are about to be put into a hash table. */
    public static void addsKeys(@Nullable Object source) {
        OutsideWatch watch = OutsideWatch.current();
        if (watch != null) {
            IdentityKeys.of(source).forEach(watch::addIdentityKey);
        }
    }

    /** Called after a stream's {@code collect}, with its result. That may be a hash table, whose keys are in place. */
    public static void collected(@Nullable Object result) {
        if (IdentityKeys.isOrderedByHash(result)) {
            addsKeys(result);
        }
    }

    /** Notes the loading of a native library. Molt cannot see what its code reads. */
    public static void loadsNativeCode() {
        OutsideWatch watch = OutsideWatch.current();
        if (watch != null) {
            watch.setBlindSpotForGood("the game has loaded native code");
        }
    }

    /** Notes a use of Swing or of AWT's windows, whose thread may call the game's listeners at any time. */
    public static void usesWindows() {
        setBlindSpot("the game has windows of its own");
    }

    /** Notes the creation of a library's {@code Disposable}. It does not go back in time, and any frame may read it. */
    public static void createsDisposable() {
        setBlindSpot("the game uses a library's Disposable");
    }

    private static void addIdentityKey(Object key) {
        OutsideWatch watch = OutsideWatch.current();
        if (watch != null) {
            watch.addIdentityKey(key);
        }
    }

    private static void setBlindSpot(String cause) {
        OutsideWatch watch = OutsideWatch.current();
        if (watch != null) {
            watch.setBlindSpot(cause);
        }
    }

    private static boolean isCounter(@Nullable Object object) {
        return object instanceof CountDownLatch || object instanceof Semaphore || object instanceof Phaser;
    }
}
