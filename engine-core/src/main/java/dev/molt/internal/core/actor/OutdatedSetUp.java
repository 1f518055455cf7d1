package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.Rewound;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Tracks which set-up code was edited after it had run in this world, so that the windows can offer a rerun. This is
 * part of the game's state, so a jump back in time restores it.
 */
@Rewound
public final class OutdatedSetUp {
    private final Set<String> scripts = new TreeSet<>();
    private boolean beyondScripts;

    /** Records that live instances of these scripts ran an older version of {@code onCreated} or {@code start}. */
    public void noteScripts(Collection<String> names) {
        scripts.addAll(names);
    }

    /** Records an edit of other set-up code, such as a constructor, which only runs again in a new play. */
    public void noteOtherCode() {
        beyondScripts = true;
    }

    public boolean any() {
        return beyondScripts || !scripts.isEmpty();
    }

    /** The full names of the scripts that {@code rerun Script} would bring up to date. */
    public List<String> scripts() {
        return List.copyOf(scripts);
    }

    void forget(String script) {
        scripts.remove(script);
    }

    void clear() {
        scripts.clear();
        beyondScripts = false;
    }
}
