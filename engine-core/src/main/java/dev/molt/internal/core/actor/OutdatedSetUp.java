package dev.molt.internal.core.actor;

import dev.molt.internal.core.rewind.Rewound;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The set-up code that has run in this world, and has been edited since. It is part of the game's state, so it goes back in time. */
@Rewound
public final class OutdatedSetUp {
    private final Set<String> scripts = new TreeSet<>();
    private boolean beyondScripts;

    /** Instances of those scripts have run an older {@code onCreated} or {@code start}. */
    public void noteScripts(Collection<String> names) {
        scripts.addAll(names);
    }

    /** Code such as a constructor was edited, which only a new play runs again. */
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
