package dev.molt.internal.reload.load;

import java.util.Set;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Caches whether one loader's fields, statics and lambdas can never lead to another file's objects, so that swaps can
 * skip it. The answer depends on which types the scripts extend, and so is kept with that set. Safe on any thread.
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
