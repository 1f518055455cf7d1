package dev.molt.internal.core.asset;

import dev.molt.internal.core.rewind.NotRewound;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The assets that have changed since the scene was opened, and the warnings that scripts have given since the last
 * change. A rewind does not restore it.
 */
@NotRewound
public final class AssetChangeLog {
    private static final int MAX_WARNINGS = 1000;

    private final List<String> changed = new ArrayList<>();
    private final Set<String> warnings = ConcurrentHashMap.newKeySet();

    public void add(Collection<String> names) {
        changed.addAll(names);
        warnings.clear();
    }

    public int count() {
        return changed.size();
    }

    /**
     * Returns the assets that changed between two moments. {@code from} and {@code to} are the values that
     * {@link #count} had at those moments.
     */
    public Set<String> between(int from, int to) {
        return new LinkedHashSet<>(changed.subList(from, to));
    }

    /** Remembers the warning, and returns true if it has not been given since the assets last changed. */
    public boolean isNew(String warning) {
        if (warnings.size() >= MAX_WARNINGS) {
            warnings.clear();
        }
        return warnings.add(warning);
    }

    public void clear() {
        changed.clear();
        warnings.clear();
    }
}
