package dev.molt.internal.reload.runtime;

import dev.molt.internal.core.property.Layout;
import dev.molt.internal.graph.ObjectKind;
import dev.molt.internal.graph.Synchronizers;
import dev.molt.internal.reload.runtime.OutsideWatch.Use;
import java.lang.reflect.Member;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.Iterator;
import java.util.Timer;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.Phaser;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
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

    /** Whether a script or a library has ever looked up a method handle for a method of the JDK. */
    private static final AtomicBoolean HAS_JDK_HANDLES = new AtomicBoolean();

    private OutsideRuntime() {}

    /**
     * Notes a call that reads from outside the game, and whose return value is all that it reads, such as
     * {@code File.exists}. The rewritten code passes that value to {@code got} after the call.
     */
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

    /**
     * Called after a read from outside the game, with the bits of its primitive result. It adds them to the frame's
     * checksum, by which a second run is compared with the first.
     */
    public static void got(long result) {
        OutsideWatch watch = OutsideWatch.current();
        if (watch != null) {
            watch.addResult(result);
        }
    }

    /**
     * Called after a read from outside the game, with its result. Null, an enum constant or a plain value such as a
     * string goes into the frame's checksum. Any other object marks the frame as one whose second run cannot be
     * checked.
     */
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
     * Notes a call that fetches the object of a future or a weak reference. {@link #gotHeld} is called after it. For a
     * kind of future whose result snapshots do not restore, the game may change that result later, so the frame is
     * marked as one whose second run cannot be checked.
     */
    public static void asks(@Nullable Object holder) {
        if (holder instanceof Future<?> && !Synchronizers.includes(holder.getClass())) {
            readsUnseen();
        } else {
            reads();
        }
    }

    /**
     * Called with the object that a future or a weak reference has returned. Neither can ever return a different
     * object, so the frame's checksum only records whether the result was null.
     */
    public static void gotHeld(@Nullable Object result) {
        got(result == null ? 0 : 1);
    }

    /**
     * Called after a call such as {@code Files.lines}, whose stream may be read in later frames. If this frame has
     * already read something from outside that its checksum does not cover, as such a call does, this returns a stream
     * that notes each element as a read. Otherwise it returns the same stream.
     */
    public static @Nullable Stream<?> readsLazily(@Nullable Stream<?> stream) {
        OutsideWatch watch = OutsideWatch.current();
        return stream != null && watch != null && watch.hasUnseenInput() ? stream.peek(item -> readsUnseen()) : stream;
    }

    /**
     * Called after a call that returns an iterator over something outside the game, such as a
     * {@code DirectoryStream}'s. On a game thread, it returns an iterator that notes each use as a read, as that may
     * come in a later frame.
     */
    public static @Nullable Iterator<?> readsLazily(@Nullable Iterator<?> items) {
        OutsideWatch watch = OutsideWatch.current();
        return items != null && watch != null ? new WatchedIterator(items) : items;
    }

    /**
     * Notes a call on a random generator, which counts as a read from outside the game if it is a {@code SecureRandom}.
     * Scripts make these calls in hot loops, so this skips the other tests of {@link #readsFrom}.
     */
    public static void usesGenerator(@Nullable Object generator) {
        if (generator instanceof SecureRandom) {
            readsUnseen();
        }
    }

    /**
     * Notes a use of a random generator, a clock or a stream. It counts as a read from outside the game only for a
     * {@code SecureRandom}, the system clock or a parallel stream, whose results may differ in a second run.
     */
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
     * Called after objects have been turned into text, with that text. If it contains an {@code @}, it may hold an
     * identity hash, as in {@code Ball@1b6d3586}, and so counts as a value that was read from outside the game.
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

    /**
     * Notes a call such as {@code start} or {@code submit}. It counts as starting work on another thread if the
     * receiver is a thread, an executor or a timer.
     */
    public static void mayHandOff(@Nullable Object receiver) {
        if (receiver instanceof Thread || receiver instanceof Executor || receiver instanceof Timer) {
            handsOff();
        }
    }

    public static void hasEffect() {
        OutsideWatch.note(Use.EFFECT);
    }

    /**
     * Notes a call through reflection or a method handle. A method of the JDK that is called this way may read
     * anything. A handle does not tell what it calls once it has been adapted, as by {@code bindTo}. So every handle
     * counts as soon as there is one for a method of the JDK.
     */
    public static void invokes(@Nullable Object target) {
        if (target instanceof Member ? isOfTheJdk(target) : HAS_JDK_HANDLES.get()) {
            readsUnseen();
        }
    }

    /**
     * Notes the look-up of a method handle; see {@link #invokes}.
     *
     * @param target the look-up's first argument: a class, a reflected method, or the receiver to bind
     */
    public static void findsHandle(@Nullable Object lookup, @Nullable Object target) {
        if (target != null && isOfTheJdk(target)) {
            HAS_JDK_HANDLES.set(true);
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

    /**
     * Called before the key is put into the map or set. If an identity hash decides the key's place there, this makes
     * the hash repeatable, so that a second run of the frame iterates in the same order.
     */
    public static void addsKey(@Nullable Object table, @Nullable Object key) {
        if (key != null && IdentityKeys.mayMatter(table, key)) {
            IdentityKeys.decidingPlaceOf(table, key).forEach(OutsideRuntime::addIdentityKey);
        }
    }

    /**
     * Notes a call such as {@code Objects.hash}, which asks each item of the array for its hash; see {@link #hashes}.
     */
    public static void hashesAll(@Nullable Object items) {
        if (items instanceof Object[] array) {
            for (Object item : array) {
                hashes(item);
            }
        }
    }

    /**
     * Notes a call of {@code hashCode}, as a library's own hash table makes for each key. If the key uses its identity
     * hash and has none yet, it gets one that is the same in each run of the frame.
     */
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

    /**
     * Called after a stream's {@code collect}, with its result. If that is a hash table, the identity hashes of its
     * keys go into the frame's checksum. The JVM has already chosen them, so they can only be checked, not made
     * repeatable.
     */
    public static void collected(@Nullable Object result) {
        if (IdentityKeys.isOrderedByHash(result)) {
            addsKeys(result);
        }
    }

    /**
     * Notes the loading of a native library. Molt cannot see what native code reads, so from now on no frame's second
     * run can be checked against its first.
     */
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

    /**
     * Notes the creation of a library's {@code Disposable}, such as a libGDX texture. A jump does not restore it, and
     * any frame may read it unnoticed. So no later frame of this play can be checked against its first run.
     */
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

    private static boolean isOfTheJdk(Object target) {
        if (target instanceof Member member) {
            return Layout.isJdk(member.getDeclaringClass());
        }
        return Layout.isJdk(target instanceof Class<?> type ? type : target.getClass());
    }

    private static boolean isCounter(@Nullable Object object) {
        return object instanceof CountDownLatch || object instanceof Semaphore || object instanceof Phaser;
    }
}
