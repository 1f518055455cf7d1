package dev.molt.internal.core.session;

import dev.molt.internal.core.script.ScriptStatics;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Tracks the open engines of tests and built games in this JVM. They share the scripts' classes, and so their static
 * fields. This class resets those fields when an engine opens or stops, unless another engine is still in use.
 */
public final class OpenEngines {
    private enum Claim {
        IN_USE,
        /** A test has ended without closing the engine. It was either forgotten, or is shared with the next test. */
        LEFT_OPEN,
        /** A test left the engine open, and a newer engine has since been opened, which reset the static fields. */
        REPLACED
    }

    private static final Map<Session, Claim> CLAIMS = new WeakHashMap<>();

    /**
     * Whether any engine has used the scripts' static fields since their last reset. If not, they must not be reset
     * again, as a test may have set them up for the engine that it is about to open.
     */
    private static final AtomicBoolean STATICS_USED = new AtomicBoolean();

    private OpenEngines() {}

    /**
     * Registers a new engine, and resets the scripts' statics if an earlier engine has used them and none is still in
     * use. Call it before the session opens its first scene.
     */
    public static synchronized void add(Session session) {
        dropClosed();
        if (!CLAIMS.containsValue(Claim.IN_USE)) {
            CLAIMS.replaceAll((other, claim) -> Claim.REPLACED);
            resetIfUsed();
        }
        CLAIMS.put(session, Claim.IN_USE);
        STATICS_USED.set(true);
        session.setPlayback(new Playback() {
            private boolean hasPlayed;

            @Override
            public void playBegan() {
                hasPlayed = true;
            }

            @Override
            public void beforeScene() {
                if (hasPlayed) {
                    stopped(session);
                }
            }
        });
    }

    /** Returns the sessions that are not closed. Any thread may call this. */
    public static synchronized List<Session> list() {
        dropClosed();
        return List.copyOf(CLAIMS.keySet());
    }

    /**
     * Resets the scripts' static fields, unless a test has left its engine open. Call it when no test is running.
     * Resetting now, rather than when the next engine opens, keeps any values that the next test sets beforehand.
     */
    public static synchronized void betweenTests() {
        dropClosed();
        CLAIMS.replaceAll((session, claim) -> claim == Claim.IN_USE ? Claim.LEFT_OPEN : claim);
        if (!CLAIMS.containsValue(Claim.LEFT_OPEN)) {
            resetIfUsed();
        }
    }

    private static synchronized void stopped(Session session) {
        dropClosed();
        CLAIMS.remove(session);
        if (!CLAIMS.containsValue(Claim.IN_USE)) {
            ScriptStatics.reset();
        }
        CLAIMS.put(session, Claim.IN_USE);
        STATICS_USED.set(true);
    }

    private static void resetIfUsed() {
        if (STATICS_USED.getAndSet(false)) {
            ScriptStatics.reset();
        }
    }

    private static void dropClosed() {
        CLAIMS.keySet().removeIf(Session::isClosed);
    }
}
