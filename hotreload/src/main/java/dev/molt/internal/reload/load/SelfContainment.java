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
     * Whether it is cached that this loader's objects and statics can never lead to another file's objects. The cached
     * answer counts only if it was computed for this very instance of {@code Program.extendedTypes}, the set of types
     * that scripts extend.
     */
    public boolean isKnownAmong(Set<String> extendedTypes) {
        Answer known = answer;
        return known != null && known.extendedTypes == extendedTypes && known.isSelfContained;
    }

    /**
     * Whether this loader's objects and statics can never lead to another file's objects. {@code test} works that out,
     * and runs only if no answer is cached for {@code extendedTypes}, the set of types that scripts extend.
     */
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
