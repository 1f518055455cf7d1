package dev.molt.internal.reload.load;

import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Caches whether a loader is <em>self-contained</em>: no field, static or lambda of its classes can ever lead to an
 * object of another file. A swap need not search such a loader's objects. A new subclass in another file can change the
 * answer, so it is cached together with the set of types that scripts extend. Safe on any thread.
 */
public final class SelfContainment {
    private record Answer(Set<String> extendedTypes, boolean isSelfContained) {}

    private volatile @Nullable Answer answer;

    /**
     * Whether the cached answer says that the loader is self-contained, and was computed for this very set of
     * {@code Program.extendedTypes}. It is false if no such answer is cached.
     */
    public boolean isKnownAmong(Set<String> extendedTypes) {
        Answer known = answer;
        return known != null && known.extendedTypes == extendedTypes && known.isSelfContained;
    }

    /** Whether the loader is self-contained. The test is run only if no answer is cached for those types. */
    public boolean holdsAmong(Set<String> extendedTypes, BooleanSupplier test) {
        Answer known = answer;
        if (known == null || known.extendedTypes != extendedTypes) {
            known = new Answer(extendedTypes, test.getAsBoolean());
            answer = known;
        }
        return known.isSelfContained;
    }

    void invalidate() {
        answer = null;
    }
}
